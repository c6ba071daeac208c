#include "importers/git/SourceRepository.h"

#include "model/results/Addresses.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace benchtrail {
namespace {

/// origin's branch comes before the local one, which may be behind or hold unpushed work.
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

/// Not a branch, which has moved since its name was used as a label, nor a short build number.
std::optional<std::string> resolveHashOrTag(const Repository &source, const std::string &name)
{
    if (std::optional<std::string> tagged = source.resolve("refs/tags/" + name))
        return tagged;
    const std::optional<std::string> hash = source.resolve(name);
    return hash && (*hash == name || abbreviates(name, *hash)) ? hash : std::nullopt;
}

} // namespace

void copyMainLine(const Repository &source, const std::string &mainBranch, Database &database,
                  Warnings &warnings, Progress &progress)
{
    Transaction transaction(database);
    // A chain copied from a shallow clone may since have grown at its root.
    // So may one from a list of commits.
    const bool isPartial = readSetting<bool>(database, settings::sourceIsShallow).value_or(false)
                           || !readSetting<std::string>(database, settings::sourcePath);
    MainLineWriter writer(database);
    std::int64_t keptCount = 0;
    bool reachedRoot = true;
    for (std::string hash = findMainTip(source, mainBranch); !hash.empty();) {
        if (const auto index = isPartial ? std::nullopt : sourceIndexOf(database, hash)) {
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
    replaceRefs(database, source.refs());
    writeSetting(database, settings::sourcePath, source.path().string());
    writeSetting(database, settings::sourceWebAddress, webAddressOf(source.remoteUrl("origin")));
    writeSetting(database, settings::sourceIsShallow,
                 !reachedRoot || (source.isShallow() && keptCount == 0));
    transaction.commit();
}

void placeMeasuredCommits(const Repository &source, Database &database, Warnings &warnings)
{
    Transaction transaction(database);
    for (const Commit &stored : loadUnplacedCommits(database)) {
        const std::optional<std::string> hash = resolveHashOrTag(source, stored.name);
        if (!hash)
            continue;
        const std::optional<Fork> fork = findFork(source, database, *hash);
        const bool forks = fork && !fork->isOnChain;
        identifyCommit(database, stored.id, source.commit(*hash).value().commit,
                       forks ? std::optional(fork->index) : std::nullopt, warnings);
    }
    transaction.commit();
}

std::optional<Fork> findFork(const Repository &source, Database &database, const std::string &hash)
{
    // git's merge base of a merged branch is its own tip; what it was built on is the latest commit
    // of the main line among its ancestors.
    std::optional<Fork> fork;
    std::unordered_set<std::string> seen = {hash};
    for (std::vector<std::string> pending = {hash}; !pending.empty();) {
        const std::string current = std::move(pending.back());
        pending.pop_back();
        if (const std::optional<std::int64_t> index = sourceIndexOf(database, current)) {
            if (!fork || *index > fork->index)
                fork = Fork{*index, current == hash};
            continue;
        }
        const std::optional<GitCommit> commit = source.commit(current);
        if (!commit) // the edge of a shallow clone may hide a later ancestor
            return std::nullopt;
        for (const std::string &parent : commit->parents) {
            if (seen.insert(parent).second)
                pending.push_back(parent);
        }
    }
    return fork;
}

} // namespace benchtrail
