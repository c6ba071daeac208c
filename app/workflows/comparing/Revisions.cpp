#include "app/workflows/comparing/Revisions.h"

#include "app/workflows/importing/Source.h"
#include "app/workflows/importing/SourceFacts.h"
#include "app/workflows/importing/SourceRepository.h"
#include "model/base/Pattern.h"
#include "model/base/Spelling.h"
#include "model/config/Pins.h"
#include "model/store/Catalog.h"
#include "model/store/Commits.h"
#include "model/store/SnapshotReader.h"

#include <algorithm>
#include <fmt/format.h>

namespace benchtrail {

namespace {

/// Parses a revision that is a date. A date without a time means the end of that day.
std::optional<Time> momentOf(const std::string &revision)
{
    static const Pattern date(R"(^\d{4}[-/.]\d\d?[-/.]\d\d?)");
    const Pattern::Groups day = date.find(revision);
    std::optional<Time> time = day.empty() ? std::nullopt : parseTime(revision);
    if (time && day.front() == revision)
        time->unixMilliseconds += Time::millisecondsPerDay - 1;
    return time;
}

} // namespace

Revisions::Revisions(const Project &project, const std::filesystem::path &namedSource,
                     Warnings &warnings, Progress &progress)
    : m_rules(project.config.rules), m_store(project, IfMissing::Fail, progress),
      m_source(followSource(namedSource, project, m_store, warnings, progress))
{
    m_store.refresh(project.config.rules, progress);
    m_catalog = loadCatalog(m_store, project.config.rules);
}

std::optional<Commit> Revisions::find(const std::string &revision)
{
    if (std::optional<Commit> stored = findCommit(m_store, revision))
        return stored;
    if (const std::string hash = resolveCommitFlag(revision, m_source);
        hash != revision || (m_source && m_source->resolve(hash) == hash))
        return findCommit(m_store, hash).value_or(Commit{.name = hash});

    // Without a source repository, a branch name means the latest commit measured on that branch.
    std::optional<Commit> latest;
    for (const Commit &commit : m_catalog.timeline.commits()) {
        if (!revision.empty()
            && (isMainBranch(revision) ? commit.onMain() : commit.branch == revision))
            latest = commit;
    }
    return latest;
}

Commit Revisions::require(const std::string &revision)
{
    const std::optional<Commit> commit = find(revision);
    if (!commit) {
        throw InputError(fmt::format("\"{}\" is neither a file nor a known commit, tag or branch. "
                                     "Import its results, or check the spelling.{}",
                                     revision, hintOfRevision(revision)));
    }
    return *commit;
}

bool Revisions::isRelease(const std::string &revision)
{
    const std::optional<Commit> commit = find(revision);
    return commit ? hasTag(*commit, revision) : momentOf(revision).has_value();
}

bool Revisions::hasTag(const Commit &commit, const std::string &tag) const
{
    return std::ranges::count(commit.tags, tag) > 0
           || (m_source && m_source->resolve("refs/tags/" + tag) == commit.name);
}

std::optional<remarks::StandIn> Revisions::standInFor(const std::string &revision)
{
    const Timeline &timeline = m_catalog.timeline;
    const std::span<const Commit> mainLine = timeline.mainLine();
    if (const std::optional<Commit> tagged = find(revision)) {
        if (!hasTag(*tagged, revision))
            return std::nullopt;
        std::optional<Fork> fork = loadFork(m_store, tagged->id);
        if (!fork && m_source && m_source->resolve(tagged->name) == tagged->name)
            fork = findFork(*m_source, m_store, tagged->name);
        const std::size_t end =
            fork && timeline.order() == Order::Source ? timeline.countUpTo(fork->index) : 0;
        if (end == 0 || timeline.indexOf(tagged->id))
            return std::nullopt;
        return remarks::StandIn{revision, mainLine[end - 1].name,
                                fork->index - *mainLine[end - 1].position, fork->index};
    }
    const std::optional<Time> moment = momentOf(revision);
    if (!moment)
        return std::nullopt;
    const auto last = std::find_if(mainLine.rbegin(), mainLine.rend(), [&](const Commit &commit) {
        return commit.bestTime() && commit.bestTime() <= moment;
    });
    if (last == mainLine.rend())
        throw InputError(fmt::format("No commit of the main line up to {} has results.", revision));
    return remarks::StandIn{revision, last->name, std::nullopt, *last->position};
}

Head Revisions::headAt(const std::string &revision)
{
    Head head{require(revision)};
    if (!m_catalog.timeline.indexOf(head.commit.id))
        throw InputError(
            fmt::format("{} has no results. Import them, or give the result file instead.",
                        shortName(head.commit.name)));
    head.fork = loadFork(m_store, head.commit.id);
    head.snapshot = SnapshotReader(m_store, m_catalog, m_rules).at(head.commit);
    return head;
}

Head Revisions::headFor(const remarks::StandIn &standIn)
{
    constexpr std::size_t commitsLookedBack = 10;
    Head head = headAt(standIn.commit);
    const std::size_t end = m_catalog.timeline.indexOf(head.commit.id).value() + 1;
    const std::span<const Commit> recent =
        m_catalog.timeline.commits().first(end).last(std::min(end, commitsLookedBack + 1));
    for (const auto &[machine, measured] : m_catalog.coverage) {
        const auto last =
            std::find_if(recent.rbegin(), recent.rend(), [&all = measured](const Commit &commit) {
                return all.contains(commit.id);
            });
        if (last != recent.rend() && last != recent.rbegin())
            head.snapshot.merge(SnapshotReader(m_store, m_catalog, m_rules).at(*last, machine));
    }
    return head;
}

std::optional<TargetLine> Revisions::targetLine(const std::string &branch, const Head &head)
{
    const Repository &source = m_source.value();
    // Prefer origin's branch, because the local one may be behind.
    std::optional<std::string> tip = source.resolve("refs/remotes/origin/" + branch);
    tip = tip ? tip : source.resolve(branch);
    if (!tip)
        throw InputError(fmt::format("--target-branch {}: the source repository has no such "
                                     "branch.{} Check the name, or fetch it.",
                                     branch, hintOfRevision(branch)));
    const std::optional<std::string> headHash = source.resolve(head.commit.name);
    if (!headHash || head.commit.name.empty() || head.commit.onMain())
        return std::nullopt;

    TargetLine line{branch};
    for (std::optional<GitCommit> commit = source.commit(*tip); commit;
         commit = commit->parents.empty() ? std::nullopt : source.commit(commit->parents.front())) {
        const std::string &hash = commit->commit.name;
        line.hasHead = line.hasHead || hash == *headHash;
        if (line.mergeBase.empty() && hash != *headHash && source.isAncestor(hash, *headHash))
            line.mergeBase = hash;
        const std::optional<std::int64_t> index =
            line.mergeBase.empty() ? std::nullopt : sourceIndexOf(m_store, hash);
        if (index) {
            line.fork = Fork{*index, true};
            break;
        }
        const std::optional<Commit> stored = findCommit(m_store, hash);
        const bool isMeasured = stored && m_catalog.timeline.indexOf(stored->id);
        if (!line.mergeBase.empty())
            line.before.push_back(isMeasured ? *stored : Commit{.name = hash});
        else if (isMeasured)
            line.after.insert(line.after.begin(), *stored);
    }
    if (line.mergeBase.empty())
        throw InputError(fmt::format("--target-branch {}: it shares no commit with the head. In a "
                                     "shallow clone, run `git fetch --unshallow`.",
                                     branch));
    return line;
}

std::string Revisions::hintOfRevision(const std::string &typed) const
{
    std::vector<std::string> names;
    for (const Ref &ref : m_source ? m_source->refs() : std::vector<Ref>())
        names.push_back(withoutOrigin(ref.name));
    return didYouMean(typed, names);
}

void Revisions::checkAgainstSource(Snapshot &snapshot)
{
    std::map<std::string, Tags> pinsByCommit;
    for (auto &[key, measurement] : snapshot) {
        if (measurement.pins.empty() || measurement.commit.empty())
            continue;
        const auto [pins, isNew] = pinsByCommit.try_emplace(measurement.commit);
        if (const auto hash =
                isNew && m_source ? m_source->resolve(measurement.commit) : std::nullopt)
            pins->second = pinsInSource(*m_source, *hash, m_rules);
        else if (const auto stored = isNew ? findCommit(m_store, measurement.commit) : std::nullopt)
            pins->second = loadCommitPins(m_store, stored->id, m_rules);
        measurement.contradictsPin = pinsContradict(measurement.pins, pins->second);
    }
}

void Revisions::place(Head &head)
{
    checkAgainstSource(head.snapshot);
    if (head.commit.name.empty())
        return;
    if (const std::optional<Commit> stored = findCommit(m_store, head.commit.name)) {
        head.commit = *stored;
        head.fork = loadFork(m_store, stored->id);
    }
    const std::optional<std::string> hash =
        m_source && !head.fork ? m_source->resolve(head.commit.name) : std::nullopt;
    if (hash && hash->starts_with(head.commit.name)) {
        head.commit = m_source->commit(*hash).value().commit;
        head.fork = findFork(*m_source, m_store, *hash);
    }
}

} // namespace benchtrail
