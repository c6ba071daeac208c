#pragma once

#include "model/config/Rules.h"
#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

namespace benchtrail {

/// Returns the steps and drifts in one window of a noisy series, in order. It takes quadratic time
/// in the window's length. `fallback` is the relative threshold to use if `thresholds` sets none.
std::vector<Change> findNoisyChanges(Values values, const Thresholds &thresholds, double fallback);

} // namespace benchtrail
