#pragma once

#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <span>
#include <string>

namespace benchtrail {

// These functions build decisions on an agenda's incidents, which still have to be passed to
// sign(). They throw InputError for a request that makes no sense.

/// Builds a ruling that keeps the incident's owner, note and link. Action::Fixed also gets the
/// commit of proposedFix(), if there is one.
Decision rulingOn(const Incident &incident, Action action, const Agenda &agenda,
                  const Timeline &timeline);
Decision mergeOf(const Incident &incident, const Incident &other, const Agenda &agenda,
                 const Timeline &timeline);
/// Builds a decision that makes some of the incident's findings a separate incident.
Decision splitOf(const Incident &incident, std::span<const std::size_t> findings,
                 const Agenda &agenda, const Timeline &timeline);
Decision moveOf(const Incident &incident, const std::string &revision, const Agenda &agenda,
                const Timeline &timeline);

} // namespace benchtrail
