#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"
#include "model/verdicts/Comparison.h"

#include <optional>
#include <span>
#include <vector>

namespace benchtrail {

/// Attaches the log to the detected findings, adds the findings that people added, and groups them
/// all into incidents.
Agenda makeAgenda(std::vector<Finding> detected, std::vector<Decision> log, const Catalog &catalog,
                  const Rules &rules);

/// Builds a decision on the given indices of the agenda's findings. It still has to be passed to
/// sign().
Decision decisionOn(Action action, std::span<const std::size_t> findings, const Agenda &agenda,
                    const Timeline &timeline);

/// The last meeting that was ended, as an index of the log.
std::optional<std::size_t> lastMeeting(const Agenda &agenda);
/// Returns the first main-line index that the last meeting did not cover. Before any meeting, it is
/// the start of the last 14 days.
std::size_t agendaBegin(const Agenda &agenda, const Timeline &timeline);
/// Returns the incidents for this meeting, in the agenda's order: those since the last meeting and
/// those still open, without the minor ones. An incident decided during this meeting stays in the
/// list. If `since`, a main-line index, is given, only incidents from there on are returned.
std::vector<const Incident *> incidentsOfMeeting(const Agenda &agenda, const Timeline &timeline,
                                                 std::optional<std::size_t> since = {});

/// For a regression that has recovered and is not closed, returns the earliest commit at which one
/// of its series recovered.
std::optional<CommitId> proposedFix(const Incident &incident, const Agenda &agenda,
                                    const Timeline &timeline);

/// Changes a row's verdict from regression to inconclusive if steps that were accepted in triage,
/// between its base and the head, explain it. `headIndex` is the number of main-line commits before
/// the head.
void quietAccepted(Comparison &comparison, std::span<const Decision> log, const Timeline &timeline,
                   const Rules &rules, std::size_t headIndex);

/// The latest ruling or assignment, which has the incident's owner, note and link. Null with none.
const Decision *detailsOf(const Incident &incident, const Agenda &agenda);

} // namespace benchtrail
