#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <vector>

namespace benchtrail {

/// What the findings alone show: dispatches that moved with latency, a change on one machine, and
/// a step too faint to be placed exactly.
std::vector<Evidence> evidenceInFindings(const Incident &incident, const Agenda &agenda,
                                         const Catalog &catalog);

} // namespace benchtrail
