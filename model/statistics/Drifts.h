#pragma once

#include "model/statistics/Change.h"
#include "model/statistics/Ramp.h"

namespace benchtrail {

/// Returns, in order, the ramps that fit a stretch of values better than its steps or a constant
/// level do. The values are on the relative scale.
std::vector<Ramp> findDrifts(Values scaled, std::span<const Change> steps);

} // namespace benchtrail
