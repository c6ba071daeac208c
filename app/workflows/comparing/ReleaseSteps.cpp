#include "app/workflows/comparing/ReleaseSteps.h"

#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/IncidentFacts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchtrail {

namespace {

/// A range of main-line indices that starts after `previous` and ends with `last`.
struct Stretch
{
    std::size_t previous = 0;
    std::size_t last = 0;
};

Stretch stretchOf(const Finding &finding, const Timeline &timeline)
{
    return {timeline.indexOf(finding.previousCommit).value(),
            timeline.indexOf(finding.commit).value()};
}

ReleaseStep stepOf(const Finding &finding, const Incident &described, const Timeline &timeline,
                   Stretch release)
{
    const Commit &previous = timeline.at(finding.previousCommit);
    const Commit &commit = timeline.at(finding.commit);
    ReleaseStep step{finding.key, finding.before, finding.after, commit.name};
    step.isDrift = finding.type == FindingType::Drift;
    step.isOfEnvironment = described.cause == Cause::Environment;
    step.isOfBenchmark = described.cause == Cause::Benchmark;
    if (timeline.order() == Order::Source)
        step.suspectCount = static_cast<std::size_t>(*commit.position - *previous.position);
    if (step.isDrift) {
        // Report only the part of the drift that lies within the release.
        const Stretch whole = stretchOf(finding, timeline);
        const auto levelAt = [&](std::size_t index) {
            return std::lerp(
                finding.before, finding.after,
                static_cast<double>(std::clamp(index, whole.previous, whole.last) - whole.previous)
                    / static_cast<double>(std::max<std::size_t>(whole.last - whole.previous, 1)));
        };
        step.before = levelAt(release.previous);
        step.after = levelAt(release.last);
    } else if (const Commit *likely =
                   described.likelyCommit.empty() ? nullptr : &described.suspects.front().commit;
               likely && previous.position < likely->position
               && likely->position <= commit.position) {
        step.commit = likely->name;
        step.subject = likely->subject;
        step.suspectCount = described.suspectCount;
    }
    return step;
}

} // namespace

std::optional<Release> releaseBetween(const std::string &base, const std::string &head,
                                      Store &store, const Project &project)
{
    // This loads its own catalog, because findings must be read in the same transaction as the
    // commits that they refer to.
    const Overview overview = loadOverview(store, project);
    const Timeline &timeline = overview.catalog.timeline;
    Release release{.isAlongMain = true};
    const auto endOf = [&](const std::string &name) {
        const Commit &commit = *std::ranges::find(timeline.commits(), name, &Commit::name);
        release.isAlongMain = release.isAlongMain && commit.onMain();
        return commit.onMain() ? timeline.countUpTo(*commit.position)
                               : timeline.countBefore(commit);
    };
    const std::size_t begin = endOf(base);
    const std::size_t end = endOf(head);
    if (end < begin)
        return std::nullopt;
    const auto isBetween = [&](std::size_t index) {
        const Finding &finding = overview.agenda.findings[index];
        const Stretch stretch = stretchOf(finding, timeline);
        return finding.type != FindingType::Golden && stretch.last >= begin && begin < end
               && (finding.type == FindingType::Drift ? stretch.previous + 1 : stretch.last) < end;
    };
    std::multimap<std::size_t, ReleaseStep> steps;
    for (const Incident &incident : overview.agenda.incidents) {
        if (std::ranges::none_of(incident.findings, isBetween))
            continue;
        const Incident described = describeIncident(store, overview.catalog, overview.agenda,
                                                    overview.settings.rules, incident);
        for (const std::size_t index : incident.findings) {
            const Finding &finding = overview.agenda.findings[index];
            if (isBetween(index))
                steps.emplace(stretchOf(finding, timeline).last,
                              stepOf(finding, described, timeline,
                                     {std::max<std::size_t>(begin, 1) - 1, end - 1}));
        }
    }
    for (auto &[index, step] : steps)
        release.steps.push_back(std::move(step));
    return release;
}

} // namespace benchtrail
