#pragma once

#include "model/analysis/Change.h"
#include "model/analysis/Statistics.h"
#include "model/config/Rules.h"

namespace benchtrail {

/// The steps and drifts in one window of a noisy series, in order. The time grows with the square
/// of its length.
std::vector<Change> findNoisyChanges(Values values, const Thresholds &thresholds, double fallback);

} // namespace benchtrail
