#pragma once

#include "model/config/Rules.h"
#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

namespace benchtrail {

/// The steps and drifts in one window of a noisy series, in order. The time grows with the square
/// of its length.
std::vector<Change> findNoisyChanges(Values values, const Thresholds &thresholds, double fallback);

} // namespace benchtrail
