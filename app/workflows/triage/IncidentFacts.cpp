#include "app/workflows/triage/IncidentFacts.h"

#include "model/store/Commits.h"
#include "model/store/PinTable.h"
#include "model/store/RunTable.h"
#include "model/store/SourceHistory.h"
#include "model/triage/Incidents.h"
#include "model/triage/TagEvidence.h"

namespace benchtrail {
namespace {

constexpr std::int64_t suspectsListed = 50;

void addSuspects(Database &database, const Timeline &timeline, Incident &incident)
{
    const std::int64_t last = timeline.at(incident.commit).position.value();
    const std::int64_t first = last + 1 - static_cast<std::int64_t>(incident.suspectCount);
    for (std::int64_t position = std::max(first, last - suspectsListed + 1); position <= last;
         ++position) {
        // Without a source only measured commits are known, and their positions are consecutive.
        const Commit commit = timeline.order() == Order::Source
                                  ? commitAtSourceIndex(database, position).value()
                                  : timeline.commits()[static_cast<std::size_t>(position)];
        incident.suspects.push_back({commit, timeline.indexOf(commit.id).has_value()});
    }
}

void addTagEvidence(Database &database, const Agenda &agenda, const Rules &rules,
                    Incident &incident)
{
    TagEvidence evidence(rules, incident.evidence);
    evidence.compareSourcePins(loadCommitPins(database, incident.previousCommit, rules),
                               loadCommitPins(database, incident.commit, rules));
    std::set<std::pair<RunId, RunId>> seenRuns;
    for (const std::size_t index : incident.findings) {
        const Finding &finding = agenda.findings[index];
        const std::optional<PooledResults> before =
            loadPooledResults(database, finding.series, finding.previousCommit);
        const std::optional<PooledResults> after =
            loadPooledResults(database, finding.series, finding.commit);
        if (!before || !after)
            continue;
        evidence.compareResultTags(loadTagSet(database, before->tagSet),
                                   loadTagSet(database, after->tagSet));
        if (seenRuns.emplace(before->run, after->run).second)
            evidence.compareRunTags(finding.key.machine, loadRunTags(database, before->run),
                                    loadRunTags(database, after->run));
    }
}

} // namespace

Incident describeIncident(Database &database, const Catalog &catalog, const Agenda &agenda,
                          const Rules &rules, Incident incident)
{
    if (incident.blamedCommit.empty()) {
        addSuspects(database, catalog.timeline, incident);
    } else {
        const Commit blamed = findCommit(database, incident.blamedCommit)
                                  .value_or(Commit{.name = incident.blamedCommit});
        incident.suspects = {{blamed, catalog.timeline.indexOf(blamed.id).has_value()}};
        incident.suspectCount = 1;
    }
    incident.evidence = evidenceInFindings(incident, agenda, catalog);
    addTagEvidence(database, agenda, rules, incident);
    return incident;
}

} // namespace benchtrail
