#pragma once

#include "model/config/Rules.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

namespace benchtrail {

/// Takes an incident with its suspects and the evidence of its runs. It adds what the suspects'
/// files show, decides the cause, and puts the likely commit first. Without `hasSource`, commits
/// that nobody measured are unknown, so that none is likely.
void findCause(Incident &incident, const Agenda &agenda, const Rules &rules, bool hasSource);

} // namespace benchtrail
