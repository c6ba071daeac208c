#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <span>

namespace benchtrail {

/// Groups findings of one direction whose ranges share a commit. Drifts join only drifts, since
/// their long ranges would join anything. The incidents keep the order of their first findings.
/// Closed findings stay apart from the others, and those that a person regrouped stay together.
std::vector<Incident> groupIntoIncidents(std::span<const Finding> findings,
                                         const Timeline &timeline,
                                         std::span<const Decision> log = {});

/// What the findings alone show: dispatches that moved with latency, and a change on one machine.
std::vector<Evidence> evidenceInFindings(const Incident &incident, const Agenda &agenda,
                                         const Catalog &catalog);

} // namespace benchtrail
