#pragma once

#include "model/statistics/Change.h"
#include "model/statistics/Ramp.h"

namespace benchtrail {

/// The ramps that explain a stretch of values better than its steps do, or than no change, in
/// order. The values are on the relative scale.
std::vector<Ramp> findDrifts(Values scaled, std::span<const Change> steps);

} // namespace benchtrail
