#include "app/workflows/triage/IncidentFacts.h"

#include "model/store/Commits.h"
#include "model/store/PooledResults.h"
#include "model/store/Runs.h"
#include "model/store/SampleReader.h"
#include "model/triage/Incidents.h"
#include "model/triage/TagEvidence.h"

namespace benchtrail {
namespace {

constexpr std::int64_t suspectsListed = 50;

void addSuspects(Store &store, const Timeline &timeline, Incident &incident)
{
    const std::int64_t last = timeline.at(incident.commit).position.value();
    const std::int64_t first = last + 1 - static_cast<std::int64_t>(incident.suspectCount);
    for (std::int64_t position = std::max(first, last - suspectsListed + 1); position <= last;
         ++position) {
        // Without a source only measured commits are known, and their positions are consecutive.
        const Commit commit = timeline.order() == Order::Source
                                  ? commitAtSourceIndex(store, position).value()
                                  : timeline.commits()[static_cast<std::size_t>(position)];
        incident.suspects.push_back({commit, timeline.indexOf(commit.id).has_value()});
    }
}

void addTagEvidence(Store &store, const Agenda &agenda, const Rules &rules, Incident &incident)
{
    TagEvidence evidence(rules, incident.evidence);
    evidence.compareSourcePins(loadCommitPins(store, incident.previousCommit, rules),
                               loadCommitPins(store, incident.commit, rules));
    std::vector<SeriesId> series;
    series.reserve(incident.findings.size());
    for (const std::size_t index : incident.findings)
        series.push_back(agenda.findings[index].series);
    SampleReader samples(store, series);
    std::set<std::pair<RunId, RunId>> seenRuns;
    for (const std::size_t index : incident.findings) {
        const Finding &finding = agenda.findings[index];
        const std::optional<PooledResults> before =
            samples.at(finding.series, finding.previousCommit);
        const std::optional<PooledResults> after = samples.at(finding.series, finding.commit);
        if (!before || !after)
            continue;
        evidence.compareResultTags(samples.tagsOf(*before), samples.tagsOf(*after));
        if (seenRuns.emplace(before->run, after->run).second)
            evidence.compareRunTags(finding.key.machine, loadRunTags(store, before->run),
                                    loadRunTags(store, after->run));
    }
}

} // namespace

Incident describeIncident(Store &store, const Catalog &catalog, const Agenda &agenda,
                          const Rules &rules, Incident incident)
{
    if (incident.blamedCommit.empty()) {
        addSuspects(store, catalog.timeline, incident);
    } else {
        const Commit blamed = findCommit(store, incident.blamedCommit)
                                  .value_or(Commit{.name = incident.blamedCommit});
        incident.suspects = {{blamed, catalog.timeline.indexOf(blamed.id).has_value()}};
        incident.suspectCount = 1;
    }
    incident.evidence = evidenceInFindings(incident, agenda, catalog);
    addTagEvidence(store, agenda, rules, incident);
    return incident;
}

} // namespace benchtrail
