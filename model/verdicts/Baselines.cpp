#include "model/verdicts/Baselines.h"

#include <algorithm>

namespace benchtrail {

const Series *storedSeries(const Catalog &catalog, const Series &series)
{
    auto found = std::ranges::lower_bound(catalog.series, series.key, std::less<>(), &Series::key);
    for (; found != catalog.series.end() && found->key == series.key; ++found) {
        if (found->unit == series.unit)
            return &*found;
    }
    return nullptr;
}

Base noBase(BaselineReason why)
{
    Base base;
    base.baseline.why = std::move(why);
    return base;
}

BaselineFinder::BaselineFinder(BaselineHistory &history, const Catalog &catalog, const Head &head)
    : m_history(history), m_catalog(catalog), m_head(head)
{
    for (const auto &[key, measurement] : head.snapshot)
        m_machines.insert(key.machine);
}

/// Returns the timeline index at which the commit's ancestors on the main line end (exclusive), or
/// nothing if it is unknown where the commit forked.
std::optional<std::size_t> BaselineFinder::ancestryEnd(const Commit &commit,
                                                       std::optional<Fork> fork) const
{
    const Timeline &timeline = m_catalog.timeline;
    if (commit.onMain())
        return timeline.indexOf(commit.id);
    if (timeline.order() == Order::Source && !fork)
        return std::nullopt;
    const auto isEarlier = [&](const Commit &onMain) {
        if (timeline.order() == Order::Source)
            return *onMain.position < fork->index + (fork->isOnChain ? 0 : 1);
        if (commit.bestTime() && onMain.bestTime())
            return onMain.bestTime() <= commit.bestTime();
        return commit.id == CommitId{} || onMain.id < commit.id;
    };
    const std::span<const Commit> mainLine = timeline.mainLine();
    return static_cast<std::size_t>(std::ranges::find_if_not(mainLine, isEarlier)
                                    - mainLine.begin());
}

std::optional<std::size_t> BaselineFinder::lastUsable(const std::string &machine, std::size_t end)
{
    const auto measured = m_catalog.coverage.find(machine);
    while (measured != m_catalog.coverage.end() && end-- > 0) {
        const Commit &commit = m_catalog.timeline.commits()[end];
        if (!measured->second.contains(commit.id))
            continue;
        if (m_history.hasUsableRun(commit.id, machine))
            return end;
        m_refused.insert(commit.name);
    }
    return std::nullopt;
}

void BaselineFinder::addHistory(Snapshot &snapshot, std::size_t end)
{
    for (auto &[key, measurement] : snapshot) {
        const Series *series = storedSeries(m_catalog, measurement.series);
        if (series && series->kind == Kind::Noisy)
            measurement.history =
                historyOf(m_history.recentValues(*series, end), m_catalog.timeline);
    }
}

void BaselineFinder::addNoise(Snapshot &snapshot)
{
    addHistory(
        snapshot,
        ancestryEnd(m_head.commit, m_head.fork).value_or(m_catalog.timeline.mainLine().size()));
}

/// Gives each of the head's series its last earlier value if the baseline lacks it or failed on it.
/// Such a benchmark is not new, and must not go unjudged.
void BaselineFinder::addEarlierValues(Snapshot &base, std::size_t end)
{
    for (const auto &[key, head] : m_head.snapshot) {
        const auto present = base.find(key);
        const Series *series = storedSeries(m_catalog, head.series);
        if (!series || head.samples.status != Status::Ok
            || (present != base.end() && present->second.samples.status == Status::Ok))
            continue;
        for (Trend trend = m_history.recentValues(*series, end); !trend.commits.empty();
             trend.commits.pop_back(), trend.values.pop_back()) {
            Measurement earlier =
                m_history.measurementAt(m_catalog.timeline.at(trend.commits.back()), *series)
                    .value();
            if (earlier.contradictsPin)
                continue;
            earlier.history = historyOf(trend, m_catalog.timeline);
            base.erase(key);
            base.emplace(key, std::move(earlier));
            break;
        }
    }
}

BaselineReason BaselineFinder::whyAncestryIsUnknown()
{
    if (m_head.commit.name.empty())
        return reasons::Plain::HeadCommitUnknown;
    if (m_history.isSourceShallow())
        return reasons::Plain::ShallowSource;
    return reasons::Plain::HeadNotInSource;
}

BaselineReason BaselineFinder::whyChosen(const Commit &chosen)
{
    if (m_catalog.timeline.order() != Order::Source)
        return reasons::UnverifiedOrder{m_catalog.timeline.order(), m_head.commit.onMain()};
    const auto distance = static_cast<std::size_t>(m_head.fork->index - *chosen.position);
    if (m_head.fork->isOnChain)
        return reasons::PreviousCommit{distance};
    if (distance == 0)
        return reasons::Plain::MergeBase;
    return reasons::NearestAncestor{distance, m_history.commitNameAt(m_head.fork->index)};
}

Base BaselineFinder::main()
{
    const Timeline &timeline = m_catalog.timeline;
    const std::optional<std::size_t> end = ancestryEnd(m_head.commit, m_head.fork);
    const bool isShallow = m_history.isSourceShallow();
    // If a shallow clone holds no measured commit, the order comes from dates, which is only a
    // guess.
    if (!end || (isShallow && timeline.order() != Order::Source))
        return noBase(whyAncestryIsUnknown());

    Base base = nearestBefore(*end);
    if (base.baseline.commit.empty())
        return isShallow && m_refused.empty() ? noBase(whyAncestryIsUnknown()) : base;
    base.baseline.why =
        whyChosen(*std::ranges::find(timeline.mainLine(), base.baseline.commit, &Commit::name));
    if (timeline.order() == Order::Source && !m_head.fork->isOnChain) {
        base.gap.mergeBase = m_history.commitNameAt(m_head.fork->index);
        noteDistances(base, m_head.fork->index, 0);
        const std::span<const Commit> later = timeline.mainLine().subspan(*end);
        base.gap.after.assign(later.begin(), later.end());
    }
    return base;
}

void BaselineFinder::noteDistances(Base &base, std::int64_t position, std::size_t further) const
{
    std::set<std::string_view> used;
    for (const auto &[key, measurement] : base.snapshot)
        used.insert(measurement.commit);
    for (const Commit &commit : m_catalog.timeline.mainLine()) {
        if (used.contains(commit.name))
            base.gap.distances[commit.name] =
                static_cast<std::size_t>(position - *commit.position) + further;
    }
}

Base BaselineFinder::mergeBaseWith(const TargetLine &target)
{
    Base base = noBase(reasons::Plain::NoEarlierResults);
    if (target.fork && m_catalog.timeline.order() == Order::Source) {
        base = nearestBefore(m_catalog.timeline.countUpTo(target.fork->index));
        noteDistances(base, target.fork->index, target.before.size());
    }
    // Go from the oldest commit to the newest, so that each series ends up with the value nearest
    // to the merge base.
    for (std::size_t distance = target.before.size(); distance-- > 0;) {
        const Commit &commit = target.before[distance];
        Snapshot own = commit.id == CommitId{} ? Snapshot() : at(commit).snapshot;
        std::set<std::string> machines;
        for (const auto &[key, measurement] : own)
            machines.insert(key.machine);
        std::erase_if(machines, [&](const std::string &machine) {
            return !m_machines.contains(machine) || !m_history.hasUsableRun(commit.id, machine);
        });
        if (machines.empty())
            continue;
        // Drop the older values that this commit supersedes. A benchmark that the commit lacks but
        // the head has keeps its earlier value, so that it is still judged.
        std::erase_if(base.snapshot, [&](const auto &entry) {
            return own.contains(entry.first) ? machines.contains(entry.first.machine)
                                             : (machines.contains(entry.first.machine)
                                                || !m_machines.contains(entry.first.machine))
                                                   && !m_head.snapshot.contains(entry.first);
        });
        std::erase_if(own, [&](const auto &entry) { return base.snapshot.contains(entry.first); });
        base.snapshot.merge(own);
        base.baseline = {commit.name, shortName(commit.name)};
        base.gap.distances[commit.name] = distance;
    }
    if (base.baseline.commit.empty())
        return base;
    if (const std::size_t distance = base.gap.distances[base.baseline.commit]; target.hasHead)
        base.baseline.why = reasons::PreviousCommit{distance + 1};
    else if (distance > 0)
        base.baseline.why = reasons::NearestAncestor{distance, target.mergeBase};
    else
        base.baseline.why = reasons::Plain::MergeBase;
    base.baseline.targetBranch = target.branch;
    base.gap.mergeBase = target.mergeBase;
    base.gap.after = target.after;
    return base;
}

BaselineReason BaselineFinder::whyNoEarlierResults() const
{
    const reasons::Plain plain =
        m_head.isOfOneJob ? reasons::Plain::NoStoredPush : reasons::Plain::NoEarlierResults;
    if (m_machines.size() != 1)
        return plain;
    reasons::UnknownMachine reason{plain, *m_machines.begin()};
    for (const auto &[machine, measured] : m_catalog.coverage) {
        if (std::ranges::none_of(
                m_catalog.timeline.mainLine(),
                [&all = measured](const Commit &commit) { return all.contains(commit.id); }))
            continue;
        if (machine == reason.machine)
            return plain;
        reason.known.push_back(machine);
    }
    return reason;
}

Base BaselineFinder::standingFor(remarks::StandIn standIn)
{
    const Timeline &timeline = m_catalog.timeline;
    Base base = nearestBefore(timeline.countUpTo(standIn.position));
    if (base.baseline.commit.empty())
        return base;
    standIn.commit = base.baseline.commit;
    if (standIn.distance)
        standIn.distance =
            standIn.position
            - *std::ranges::find(timeline.mainLine(), standIn.commit, &Commit::name)->position;
    base.baseline.label = standIn.revision;
    base.baseline.remarks.insert(base.baseline.remarks.begin(), std::move(standIn));
    return base;
}

/// Returns the baseline at the last commit before the main-line index `end` that has results on any
/// of the head's machines. A machine that skipped that commit uses its own last one.
Base BaselineFinder::nearestBefore(std::size_t end)
{
    const Timeline &timeline = m_catalog.timeline;
    std::map<std::string, std::size_t> indexByMachine;
    std::size_t nearest = 0;
    for (const std::string &machine : m_machines) {
        if (const std::optional<std::size_t> index = lastUsable(machine, end))
            nearest = std::max(nearest, indexByMachine[machine] = *index);
    }
    if (indexByMachine.empty() && !m_refused.empty())
        return noBase(reasons::AllCommitsRefused{m_refused});
    if (indexByMachine.empty())
        return noBase(whyNoEarlierResults());

    const Commit &chosen = timeline.commits()[nearest];
    Base base = at(chosen);
    for (const auto &[machine, index] : indexByMachine) {
        if (index == nearest)
            continue;
        std::erase_if(base.snapshot,
                      [&name = machine](const auto &entry) { return entry.first.machine == name; });
        Snapshot lagging = m_history.snapshotAt(timeline.commits()[index], machine);
        addHistory(lagging, index + 1);
        base.snapshot.merge(lagging);
    }
    addEarlierValues(base.snapshot, end);
    if (!m_refused.empty())
        base.baseline.remarks.emplace_back(remarks::CommitsRefused{m_refused});
    const auto older = std::ranges::count_if(
        base.snapshot, [&](const auto &entry) { return entry.second.commit != chosen.name; });
    if (older > 0)
        base.baseline.remarks.emplace_back(remarks::EarlierValues{static_cast<std::size_t>(older)});
    return base;
}

Base BaselineFinder::latestTag(const std::string &glob)
{
    if (m_catalog.timeline.order() != Order::Source)
        return noBase(reasons::Plain::NoSourceForTags);
    if (!m_head.fork)
        return noBase(whyAncestryIsUnknown());

    const std::optional<TaggedCommit> latest =
        m_history.latestTag(glob, m_head.fork->index, m_head.commit.name);
    if (!latest)
        return noBase(reasons::NoMatchingTag{glob});
    Base base = at(latest->commit);
    if (const std::optional<Fork> fork =
            base.snapshot.empty() ? m_history.forkOf(latest->commit.id) : std::nullopt)
        base = standingFor({latest->tag, {}, 0, fork->index});
    if (base.snapshot.empty())
        return noBase(reasons::UnmeasuredTag{latest->tag, latest->commit.name});
    base.baseline.label = latest->tag;
    base.baseline.why = reasons::LatestTag{glob};
    return base;
}

Base BaselineFinder::at(const Commit &commit)
{
    Base base{{commit.name, shortName(commit.name), reasons::Plain::AsGiven}};
    base.snapshot = m_history.snapshotAt(commit, {});
    if (m_head.isFile || m_head.isOfOneJob)
        std::erase_if(base.snapshot, [&](const auto &entry) {
            const std::string &machine = entry.first.machine;
            return !m_machines.contains(machine)
                   && (!m_head.speaksForAllMachines || machine.starts_with("local/"));
        });
    addHistory(base.snapshot, ancestryEnd(commit, m_history.forkOf(commit.id)).value_or(0)
                                  + (commit.onMain() ? 1 : 0));
    return base;
}

} // namespace benchtrail
