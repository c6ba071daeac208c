#pragma once

#include "model/config/Rules.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Returns a judged row for every series of either side, worst first.
std::vector<Row> compareSnapshots(const Snapshot &base, const Snapshot &head, const Rules &rules);

/// The relative threshold of a series when no rule sets one.
double defaultThreshold(const Series &series);

} // namespace benchtrail
