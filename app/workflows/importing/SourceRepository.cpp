#include "app/workflows/importing/SourceRepository.h"

#include "model/results/Addresses.h"
#include "model/store/Catalog.h"
#include "model/store/Commits.h"
#include "model/store/GoldenHistory.h"
#include "model/store/SourceHistory.h"
#include "model/store/StoredBaselines.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace benchtrail {
namespace {

/// Prefers origin's branch, because the local one may be behind or hold unpushed work.
std::string findMainTip(const Repository &source, const std::string &mainBranch)
{
    const std::vector<std::string> candidates =
        mainBranch.empty()
            ? std::vector<std::string>{"refs/remotes/origin/main", "refs/heads/main",
                                       "refs/remotes/origin/master", "refs/heads/master",
                                       "refs/remotes/origin/HEAD"}
            : std::vector{mainBranch};
    for (const std::string &candidate : candidates) {
        if (const std::optional<std::string> tip = source.resolve(candidate))
            return *tip;
    }
    const std::vector<Ref> refs = source.refs();
    const auto isBranch = [](const Ref &ref) { return !ref.isTag; };
    if (mainBranch.empty() && !source.isShallow() && std::ranges::count_if(refs, isBranch) == 1)
        return std::ranges::find_if(refs, isBranch)->commit;
    throw InputError(fmt::format(
        "{}: it has no branch {}. Fetch it{}, or set main_branch in benchtrail.toml.",
        source.path().string(), mainBranch.empty() ? "main or master" : mainBranch,
        source.isShallow() ? " (this is a shallow clone; in GitHub Actions, set fetch-depth: 0)"
                           : ""));
}

/// Resolves only tags and hashes. A branch may have moved since its name was used as a label, and a
/// short build number could match the start of a hash by chance.
std::optional<std::string> resolveHashOrTag(const Repository &source, const std::string &name)
{
    if (std::optional<std::string> tagged = source.resolve("refs/tags/" + name))
        return tagged;
    const std::optional<std::string> hash = source.resolve(name);
    return hash && (*hash == name || abbreviates(name, *hash)) ? hash : std::nullopt;
}

/// Finds where a commit forked from the main line: the latest main-line commit among its ancestors.
/// git's merge base would not do, because for a merged branch it is the branch's own tip. Results
/// are cached, so each ancestor is visited once however many commits are asked about.
class ForkFinder
{
public:
    ForkFinder(const Repository &source, Store &store) : m_source(source), m_store(store) {}

    std::optional<Fork> forkOf(const std::string &hash)
    {
        if (const std::optional<std::int64_t> index = sourceIndexOf(m_store, hash))
            return Fork{*index, true};
        for (std::vector<std::string> pending = {hash}; !pending.empty();) {
            const std::size_t size = pending.size();
            visit(pending);
            if (pending.size() == size)
                pending.pop_back();
        }
        const Ancestry &ancestry = m_known.at(hash);
        if (ancestry.isCutOff || !ancestry.latestIndex)
            return std::nullopt;
        return Fork{*ancestry.latestIndex, false};
    }

private:
    struct Ancestry
    {
        std::optional<std::int64_t> latestIndex;
        /// True if the walk reached the edge of a shallow clone, which may hide a later ancestor.
        bool isCutOff = false;
    };

    /// Records the ancestry of the last pending commit if that of all its parents is known.
    /// Otherwise it appends the unknown parents to `pending`.
    void visit(std::vector<std::string> &pending)
    {
        const std::string hash = pending.back();
        if (m_known.contains(hash))
            return;
        Ancestry ancestry{sourceIndexOf(m_store, hash)};
        if (!ancestry.latestIndex) {
            const std::optional<GitCommit> commit = m_source.commit(hash);
            ancestry.isCutOff = !commit;
            for (const std::string &parent :
                 commit ? commit->parents : std::vector<std::string>()) {
                if (const auto known = m_known.find(parent); known == m_known.end()) {
                    pending.push_back(parent);
                } else {
                    ancestry.latestIndex =
                        std::max(ancestry.latestIndex, known->second.latestIndex);
                    ancestry.isCutOff = ancestry.isCutOff || known->second.isCutOff;
                }
            }
        }
        if (pending.back() == hash)
            m_known.emplace(hash, ancestry);
    }

    const Repository &m_source;
    Store &m_store;
    std::unordered_map<std::string, Ancestry> m_known;
};

} // namespace

void copyMainLine(const Repository &source, const std::string &mainBranch, Store &store,
                  Warnings &warnings, Progress &progress)
{
    Store::Writing writing(store);
    // A main line that came from a shallow clone or from a list of commits may lack its oldest
    // commits, so it is read again in full.
    MainLineOrigin origin = loadMainLineOrigin(store);
    const bool isPartial = origin.isShallow || origin.repository.empty();
    MainLineWriter writer(store);
    std::int64_t keptCount = 0;
    bool reachedRoot = true;
    for (std::string hash = findMainTip(source, mainBranch); !hash.empty();) {
        if (const auto index = isPartial ? std::nullopt : sourceIndexOf(store, hash)) {
            keptCount = *index + 1;
            break;
        }
        const std::optional<GitCommit> commit = source.commit(hash);
        reachedRoot = commit.has_value();
        if (!commit)
            break;
        progress.advance("Reading the source", writer.count(), 0);
        hash = commit->parents.empty() ? "" : commit->parents.front();
        writer.prepend(commit->commit);
    }
    if (!reachedRoot) {
        warnings.add("shallow clones",
                     fmt::format("{} is a shallow clone, so results of older commits are off the "
                                 "main line. Run `git fetch --unshallow` there and import again.",
                                 source.path().string()));
    }
    writer.finish(keptCount, warnings);
    replaceRefs(store, source.refs());
    origin.repository = source.path();
    origin.webAddress = webAddressOf(source.remoteUrl("origin"));
    origin.isShallow = !reachedRoot || (source.isShallow() && keptCount == 0);
    storeMainLineOrigin(store, origin);
    writing.commit();
}

void placeMeasuredCommits(const Repository &source, Store &store, Warnings &warnings)
{
    Store::Writing writing(store);
    ForkFinder forks(source, store);
    for (const Commit &stored : loadUnplacedCommits(store)) {
        const std::optional<std::string> hash = resolveHashOrTag(source, stored.name);
        if (!hash)
            continue;
        const std::optional<Fork> fork = forks.forkOf(*hash);
        const bool isOffChain = fork && !fork->isOnChain;
        identifyCommit(store, stored.id, source.commit(*hash).value().commit,
                       isOffChain ? std::optional(fork->index) : std::nullopt, warnings);
    }
    writing.commit();
}

std::optional<Fork> findFork(const Repository &source, Store &store, const std::string &hash)
{
    return ForkFinder(source, store).forkOf(hash);
}

std::optional<std::string> branchWithResults(const Repository &source, Store &store)
{
    constexpr std::size_t mostBranches = 50;
    constexpr std::size_t mostCommitsRead = 5000;
    const Timeline timeline = loadTimeline(store);
    const std::size_t onMain = timeline.order() == Order::Source ? timeline.mainLine().size() : 0;
    if (timeline.commits().size() <= 2 * onMain)
        return std::nullopt;
    std::unordered_set<std::string_view> measured;
    for (const Commit &commit : timeline.commits())
        measured.insert(commit.name);

    // Check only the most recently updated branches. The team's working branch is among them.
    std::vector<std::pair<Ref, GitCommit>> branches;
    for (Ref &ref : source.refs()) {
        if (auto tip =
                ref.isTag || ref.name.ends_with("HEAD") ? std::nullopt : source.commit(ref.commit))
            branches.emplace_back(std::move(ref), std::move(*tip));
    }
    std::ranges::stable_sort(branches, std::greater<>(),
                             [](const auto &branch) { return branch.second.commit.time; });
    branches.resize(std::min(branches.size(), mostBranches));

    std::optional<std::string> best;
    // If the main line has results, a branch with only a few measured commits is just a pull
    // request.
    std::size_t most = onMain > 0 ? std::max<std::size_t>(onMain, 9) : 0;
    for (const auto &[ref, tip] : branches) {
        std::size_t count = 0;
        std::optional<GitCommit> commit = tip;
        for (std::size_t read = 0;
             commit && read < mostCommitsRead && !sourceIndexOf(store, commit->commit.name);
             ++read) {
            count += measured.count(commit->commit.name);
            commit =
                commit->parents.empty() ? std::nullopt : source.commit(commit->parents.front());
        }
        if (count > most) {
            most = count;
            best = withoutOrigin(ref.name);
        }
    }
    return best;
}

} // namespace benchtrail
