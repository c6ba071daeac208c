#include "app/workflows/triage/RunEvidence.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/store/Commits.h"
#include "model/store/Runs.h"
#include "model/store/SampleReader.h"
#include "model/store/SnapshotReader.h"
#include "model/triage/TagEvidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchtrail {
namespace {

/// A changed tag is evidence only if it kept its value for this many measured commits on each side
/// of the change, or for as many as there are.
constexpr std::size_t steadyCommits = 5;

/// Returns up to `steadyCommits` commits that the machine measured, going forwards or backwards
/// from `commit`.
std::vector<CommitId> measuredFrom(CommitId commit, bool isForwards, const std::string &machine,
                                   const Catalog &catalog)
{
    const std::span<const Commit> mainLine = catalog.timeline.mainLine();
    const std::set<CommitId> &measured = catalog.coverage.at(machine);
    std::vector<CommitId> commits;
    for (std::size_t i = catalog.timeline.indexOf(commit).value();
         i < mainLine.size() && commits.size() < steadyCommits; i = isForwards ? i + 1 : i - 1) {
        if (measured.contains(mainLine[i].id))
            commits.push_back(mainLine[i].id);
    }
    return commits;
}

bool isSteady(Store &store, const Catalog &catalog, const Finding &finding, const std::string &key,
              const Tags &before, const Tags &after)
{
    std::size_t agreeing = 0;
    for (const bool isAfter : {false, true}) {
        const std::string &machine = finding.key.machine;
        for (const CommitId commit : measuredFrom(isAfter ? finding.commit : finding.previousCommit,
                                                  isAfter, machine, catalog)) {
            const std::vector<std::string> values = loadTagValues(store, commit, machine, key);
            if (values.empty())
                continue;
            if (std::ranges::count(values, (isAfter ? after : before).at(key)) == 0)
                return false;
            ++agreeing;
        }
    }
    // With only two runs, a tag that changed once looks like one that changes in every run. Then
    // only the tags that are known to be stable are trusted.
    return agreeing > 2 || key == tags::driver || key == tags::toolchain
           || key.ends_with("_partition");
}

/// True if the benchmark's revision tag differs at each recent commit. Some producers put the
/// measured commit in that tag, and then a change of it means nothing.
bool changesEveryRun(SampleReader &samples, const Catalog &catalog, const Finding &finding)
{
    std::set<std::string> revisions;
    std::size_t count = 0;
    for (const CommitId commit :
         measuredFrom(finding.previousCommit, false, finding.key.machine, catalog)) {
        if (const std::optional<PooledResults> pooled = samples.at(finding.series, commit)) {
            if (!revisions.insert(samples.tagsOf(*pooled)[tags::revision]).second)
                return false;
            ++count;
        }
    }
    return count > 2;
}

void addTagEvidence(Store &store, const Catalog &catalog, std::span<const Finding *const> findings,
                    TagEvidence &evidence)
{
    std::vector<SeriesId> series(findings.size());
    std::ranges::transform(findings, series.begin(), &Finding::series);
    SampleReader samples(store, series);
    std::set<std::pair<RunId, RunId>> seenRuns;
    std::set<std::pair<std::int64_t, std::int64_t>> seenTags;
    for (const Finding *finding : findings) {
        const std::optional<PooledResults> before =
            samples.at(finding->series, finding->previousCommit);
        const std::optional<PooledResults> after = samples.at(finding->series, finding->commit);
        if (!before || !after)
            continue;
        if (before->tagSet != after->tagSet
            && seenTags.emplace(before->tagSet, after->tagSet).second
            && !changesEveryRun(samples, catalog, *finding))
            evidence.compareResultTags(samples.tagsOf(*before), samples.tagsOf(*after));
        if (!seenRuns.emplace(before->run, after->run).second)
            continue;
        const Tags old = loadRunTags(store, before->run);
        const Tags now = loadRunTags(store, after->run);
        evidence.compareRunTags(finding->key.machine, old, now, [&](const std::string &key) {
            return isSteady(store, catalog, *finding, key, old, now);
        });
    }
}

/// The first job after a step may have measured an older build again as its baseline. This class
/// checks whether that older build moved too, which points to the machine rather than the code.
class BaselineCheck
{
public:
    BaselineCheck(Store &store, const Catalog &catalog, const Rules &rules)
        : m_store(store), m_timeline(catalog.timeline), m_reader(store, catalog, rules)
    {
    }

    /// Returns the older build's value before the step and its value when measured again, if any.
    std::optional<std::pair<double, double>> moveAt(const Finding &finding)
    {
        for (const auto &[label, snapshot] : baselinesAt(finding.commit)) {
            const Measurement *again = find(snapshot, finding);
            if (!again || mayHoldTheChange(again->commit, finding))
                continue;
            const std::map<std::string, Snapshot> &ofLastJob = baselinesAt(finding.previousCommit);
            const Measurement *earlier =
                ofLastJob.contains(label) ? find(ofLastJob.at(label), finding) : nullptr;
            if (label == nameOf(Against::Main))
                return std::pair(finding.before, again->samples.point().value);
            if (earlier && earlier->commit == again->commit)
                return std::pair(earlier->samples.point().value, again->samples.point().value);
        }
        return std::nullopt;
    }

private:
    static const Measurement *find(const Snapshot &snapshot, const Finding &finding)
    {
        const auto found = snapshot.find(finding.key);
        return found != snapshot.end() && found->second.series.unit == finding.unit
                       && found->second.samples.point().value > 0
                   ? &found->second
                   : nullptr;
    }

    bool mayHoldTheChange(const std::string &name, const Finding &finding)
    {
        const auto [position, isNew] = m_positions.try_emplace(name);
        if (const auto commit = isNew && !name.empty() ? findCommit(m_store, name) : std::nullopt) {
            const std::optional<Fork> fork = loadFork(m_store, commit->id);
            position->second = fork ? fork->index : commit->position;
        }
        return position->second > m_timeline.at(finding.previousCommit).position;
    }

    const std::map<std::string, Snapshot> &baselinesAt(CommitId id)
    {
        const auto [baselines, isNew] = m_baselines.try_emplace(id);
        const Commit &commit = m_timeline.at(id);
        for (const std::string &label :
             isNew ? m_reader.jobBaselineLabels(commit) : std::vector<std::string>())
            baselines->second[label] = m_reader.jobBaseline(commit, label);
        return baselines->second;
    }

    Store &m_store;
    const Timeline &m_timeline;
    SnapshotReader m_reader;
    std::map<CommitId, std::map<std::string, Snapshot>> m_baselines;
    std::map<std::string, std::optional<std::int64_t>> m_positions;
};

void addBaselineEvidence(BaselineCheck check, std::span<const Finding *const> findings,
                         std::vector<Evidence> &evidence)
{
    struct Votes
    {
        std::size_t checked = 0;
        std::size_t moved = 0;
        std::string example;
    };
    std::map<std::string, Votes> machines;
    for (const Finding *finding : findings) {
        const auto move =
            finding->type == FindingType::Step && finding->before > 0 && finding->after > 0
                ? check.moveAt(*finding)
                : std::nullopt;
        if (!move)
            continue;
        Votes &votes = machines[finding->key.machine];
        ++votes.checked;
        const double share =
            std::log(move->second / move->first) / std::log(finding->after / finding->before);
        if (share >= 2.0 / 3 && ++votes.moved == 1)
            votes.example =
                fmt::format("{} for {}", formatTransition(move->first, move->second, finding->unit),
                            elided(finding->key.benchmark, 80));
    }
    for (const auto &[machine, votes] : machines) {
        if (2 * votes.moved > votes.checked)
            evidence.push_back(
                {EvidenceKind::BaselineMoved,
                 fmt::format("An earlier build that the same job measured again as its "
                             "baseline moved too ({}), so it is the machine{}.",
                             votes.example, machine == defaultMachine ? "" : " " + machine),
                 machine});
    }
}

} // namespace

std::vector<Evidence> evidenceInRuns(Store &store, const Catalog &catalog, const Agenda &agenda,
                                     const Rules &rules, const Incident &incident)
{
    std::vector<const Finding *> findings;
    for (const std::size_t index : incident.placedFindings())
        findings.push_back(&agenda.findings[index]);
    std::vector<Evidence> evidence;
    TagEvidence ofTags(rules, evidence);
    ofTags.compareSourcePins(loadCommitPins(store, incident.previousCommit, rules),
                             loadCommitPins(store, incident.commit, rules));
    addTagEvidence(store, catalog, findings, ofTags);
    addBaselineEvidence({store, catalog, rules}, findings, evidence);
    return evidence;
}

} // namespace benchtrail
