#pragma once

#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <span>
#include <string>

namespace benchtrail {

// Decisions on an agenda's incidents, yet to be signed. They throw InputError where they make no
// sense.

/// It keeps the owner, the note and the link of the last ruling. A fix names the proposed commit.
Decision rulingOn(const Incident &incident, Action action, const Agenda &agenda,
                  const Timeline &timeline);
Decision mergeOf(const Incident &incident, const Incident &other, const Agenda &agenda,
                 const Timeline &timeline);
/// Some of its findings become an incident of their own.
Decision splitOf(const Incident &incident, std::span<const std::size_t> findings,
                 const Agenda &agenda, const Timeline &timeline);
Decision moveOf(const Incident &incident, const std::string &revision, const Agenda &agenda,
                const Timeline &timeline);

} // namespace benchtrail
