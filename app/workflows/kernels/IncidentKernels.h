#pragma once

#include "model/kernels/Explanation.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

namespace benchtrail {

/// Explains what changed in the kernels of an incident's worst benchmarks, at most `mostBenchmarks`
/// of them. It compares only the commits that bound the incident or one of its findings, because a
/// wider range could include the changes of another event.
std::vector<Explanation> explainIncident(Store &store, const Catalog &catalog, const Agenda &agenda,
                                         const Rules &rules, const Incident &incident,
                                         std::size_t mostBenchmarks);

} // namespace benchtrail
