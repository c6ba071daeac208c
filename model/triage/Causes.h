#pragma once

#include "model/config/Rules.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

namespace benchtrail {

/// Decides the cause of an incident whose suspects and run evidence are already loaded. Adds the
/// evidence from the suspects' changed files, and moves the likely commit to the front of the
/// suspects. Without the source repository (`hasSource`), unmeasured commits are unknown, so no
/// commit is inferred to be the likely one.
void findCause(Incident &incident, const Agenda &agenda, const Rules &rules, bool hasSource);

} // namespace benchtrail
