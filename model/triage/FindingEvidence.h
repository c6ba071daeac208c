#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <vector>

namespace benchtrail {

/// Returns the evidence that needs nothing but the findings: dispatches moved together with
/// latency, only one machine changed, or the step is too faint to place exactly.
std::vector<Evidence> evidenceInFindings(const Incident &incident, const Agenda &agenda,
                                         const Catalog &catalog);

} // namespace benchtrail
