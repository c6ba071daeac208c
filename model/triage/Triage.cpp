#include "model/triage/Triage.h"

#include "model/results/Series.h"
#include "model/triage/Attachment.h"
#include "model/triage/Finding.h"
#include "model/triage/Incidents.h"
#include "model/triage/MainLineIndex.h"
#include "model/triage/Ranking.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>
#include <map>
#include <utility>

namespace benchtrail {

namespace {

constexpr int firstMeetingDays = 14;

} // namespace

Agenda makeAgenda(std::vector<Finding> detected, std::vector<Decision> log, const Catalog &catalog,
                  const Rules &rules)
{
    Agenda agenda{.findings = std::move(detected), .decisions = std::move(log)};
    attachDecisions(agenda, catalog, rules);
    sortWorstFirst(agenda.findings);
    agenda.incidents = groupIntoIncidents(agenda.findings, catalog, agenda.decisions);
    rankAgenda(agenda, catalog, rules);
    return agenda;
}

Decision decisionOn(Action action, std::span<const std::size_t> findings, const Agenda &agenda,
                    const Timeline &timeline)
{
    Decision decision{.action = action, .direction = agenda.findings[findings.front()].direction};
    for (const std::size_t index : findings) {
        const Finding &finding = agenda.findings[index];
        // A golden finding needs no subject of its own if its series has a step at the same commit,
        // since one subject attaches to both.
        const bool hasStep = finding.type == FindingType::Golden
                             && std::ranges::any_of(findings, [&](std::size_t other) {
                                    return other != index
                                           && agenda.findings[other].series == finding.series
                                           && agenda.findings[other].commit == finding.commit;
                                });
        if (!hasStep)
            decision.subjects.push_back({finding.key, timeline.at(finding.previousCommit).name,
                                         timeline.at(finding.commit).name, finding.before,
                                         finding.after});
    }
    return decision;
}

std::optional<std::size_t> lastMeeting(const Agenda &agenda)
{
    std::optional<std::size_t> last;
    for (const std::size_t index : standingDecisions(agenda.decisions)) {
        if (agenda.decisions[index].action == Action::EndMeeting)
            last = index;
    }
    return last;
}

std::size_t agendaBegin(const Agenda &agenda, const Timeline &timeline)
{
    const std::optional<std::size_t> meeting = lastMeeting(agenda);
    const std::optional<std::size_t> covered =
        meeting ? MainLineIndex(timeline).of(agenda.decisions[*meeting].commit) : std::nullopt;
    return covered ? *covered + 1 : timeline.startOfLastDays(firstMeetingDays);
}

std::vector<const Incident *> incidentsOfMeeting(const Agenda &agenda, const Timeline &timeline,
                                                 std::optional<std::size_t> since)
{
    const std::optional<std::size_t> meeting = lastMeeting(agenda);
    const std::size_t begin = since.value_or(agendaBegin(agenda, timeline));
    std::vector<const Incident *> incidents;
    for (const Incident &incident : agenda.incidents) {
        if (incident.isMinor || timeline.indexOf(incident.commit) < since)
            continue;
        const bool isDecidedNow = incident.ruling > meeting;
        const bool isNew =
            timeline.indexOf(incident.commit) >= begin
            || (incident.isRecovered && !incident.isClosed
                && timeline.indexOf(proposedFix(incident, agenda, timeline).value()) >= begin);
        if (isDecidedNow || incident.isOpen()
            || (!incident.isClosed && !incident.isRetired && (isNew || incident.ruling)))
            incidents.push_back(&incident);
    }
    return incidents;
}

std::optional<CommitId> proposedFix(const Incident &incident, const Agenda &agenda,
                                    const Timeline &timeline)
{
    if (!incident.isRecovered || incident.isClosed)
        return std::nullopt;
    // The earliest, since the series that ran most often saw the fix first.
    const std::size_t first =
        *std::ranges::min_element(incident.findings, {}, [&](std::size_t index) {
            return timeline.indexOf(*agenda.findings[index].recoveredAt);
        });
    return agenda.findings[first].recoveredAt;
}

void quietAccepted(Comparison &comparison, std::span<const Decision> log, const Timeline &timeline,
                   const Rules &rules, std::size_t headIndex)
{
    if (log.empty() || comparison.count(Verdict::Regression) == 0)
        return;
    const MainLineIndex commits(timeline);
    std::map<SeriesKey, std::map<std::size_t, const Subject *>> accepted;
    for (const std::size_t index : standingDecisions(log)) {
        for (const Subject &subject :
             log[index].isRuling() && log[index].direction == Direction::Regression
                 ? std::span(log[index].subjects)
                 : std::span<const Subject>()) {
            const std::size_t at = commits.of(subject.commit).value_or(headIndex);
            auto &ofSeries = accepted[{rules.presentName(subject.key.benchmark), subject.key.metric,
                                       subject.key.machine}];
            if (log[index].action == Action::Accepted && at < headIndex)
                ofSeries[at] = &subject;
            else
                ofSeries.erase(at);
        }
    }
    for (Row &row : comparison.rows) {
        const std::optional<std::size_t> base = commits.of(row.baseCommit);
        if (row.verdict != Verdict::Regression || !base || !accepted.contains(row.series.key))
            continue;
        // The accepted steps must explain the row's whole change.
        double factor = 1;
        const Subject *last = nullptr;
        for (const auto &[at, subject] : accepted.at(row.series.key)) {
            if (at <= *base || subject->before == 0)
                continue;
            factor *= subject->after / subject->before;
            last = subject;
        }
        if (!last
            || goesBeyond(*row.head, {.before = *row.base, .after = *row.base * factor},
                          row.band + 1e-9))
            continue;
        row.verdict = Verdict::Inconclusive;
        row.note = RowNote::AcceptedInTriage;
        row.offersAccept = false;
    }
    sortWorstFirst(comparison.rows);
}

const Decision *detailsOf(const Incident &incident, const Agenda &agenda)
{
    std::optional<std::size_t> latest;
    for (const std::size_t index : incident.findings) {
        if (agenda.findings[index].isClosed == incident.isClosed)
            latest = std::max(latest, agenda.findings[index].ownership);
    }
    return latest ? &agenda.decisions[*latest] : nullptr;
}

} // namespace benchtrail
