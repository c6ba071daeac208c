#include "model/triage/Rulings.h"

#include "model/base/Error.h"
#include "model/results/Commit.h"
#include "model/triage/Triage.h"

#include <optional>
#include <vector>

namespace benchtrail {

Decision rulingOn(const Incident &incident, Action action, const Agenda &agenda,
                  const Timeline &timeline)
{
    Decision decision = decisionOn(action, incident.findings, agenda, timeline);
    if (const Decision *last = detailsOf(incident, agenda)) {
        decision.owner = last->owner;
        decision.note = last->note;
        decision.link = last->link;
    }
    if (const std::optional<CommitId> fix = proposedFix(incident, agenda, timeline);
        fix && action == Action::Fixed)
        decision.commit = timeline.at(*fix).name;
    return decision;
}

Decision mergeOf(const Incident &incident, const Incident &other, const Agenda &agenda,
                 const Timeline &timeline)
{
    if (&incident == &other || incident.direction != other.direction)
        throw InputError(
            "Choose two different incidents to merge, both regressions or both improvements.");
    std::vector<std::size_t> findings = incident.findings;
    findings.insert(findings.end(), other.findings.begin(), other.findings.end());
    return decisionOn(Action::Regroup, findings, agenda, timeline);
}

Decision splitOf(const Incident &incident, std::span<const std::size_t> findings,
                 const Agenda &agenda, const Timeline &timeline)
{
    if (findings.empty() || findings.size() == incident.findings.size())
        throw InputError("Choose some of its findings to split off, but not all.");
    return decisionOn(Action::Regroup, findings, agenda, timeline);
}

Decision moveOf(const Incident &incident, const std::string &revision, const Agenda &agenda,
                const Timeline &timeline)
{
    if (revision.empty())
        throw InputError("Name the commit to move it to.");
    Decision decision = decisionOn(Action::Regroup, incident.findings, agenda, timeline);
    decision.commit = revision;
    return decision;
}

} // namespace benchtrail
