#pragma once

#include "model/Incident.h"
#include "model/Overview.h"

namespace benchtrail {

/// Groups findings of one direction whose ranges share a commit. Drifts join only drifts, since
/// their long ranges would join anything. The incidents keep the order of their first findings.
std::vector<Incident> groupIntoIncidents(std::span<const Finding> findings,
                                         const Timeline &timeline);

/// What the findings alone show: dispatches that moved with latency, and a change on one machine.
std::vector<Evidence> evidenceInFindings(const Incident &incident, const Overview &overview);

} // namespace benchtrail
