#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

#include <vector>

namespace benchtrail {

/// Collects evidence from the runs before and after an incident: pins and tags that changed, and
/// baselines that moved when a job measured them again.
std::vector<Evidence> evidenceInRuns(Store &store, const Catalog &catalog, const Agenda &agenda,
                                     const Rules &rules, const Incident &incident);

} // namespace benchtrail
