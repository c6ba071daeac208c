#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <span>

namespace benchtrail {

/// Groups the findings of one direction whose ranges share a commit, and adds those that noise
/// placed a few commits away. Drifts join only drifts, since their long ranges would overlap
/// anything, and dips join only dips. Closed findings stay apart from the others, and findings that
/// a person regrouped stay together. Flips are left out, unless a person has decided on them.
std::vector<Incident> groupIntoIncidents(std::span<const Finding> findings, const Catalog &catalog,
                                         std::span<const Decision> log);

} // namespace benchtrail
