#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

#include <vector>

namespace benchtrail {

/// What the runs on the two sides of an incident show: pins and tags that changed, and baselines
/// that their jobs measured again.
std::vector<Evidence> evidenceInRuns(Store &store, const Catalog &catalog, const Agenda &agenda,
                                     const Rules &rules, const Incident &incident);

} // namespace benchtrail
