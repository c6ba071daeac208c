#pragma once

#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

#include <functional>

namespace benchtrail {

/// Whether a change from one value to another is large enough to matter.
using Matters = std::function<bool(double before, double after)>;

/// The steps that stand out from the noise, in order. `scaled` holds the values on the relative
/// scale.
std::vector<Change> findSteps(Values values, Values scaled, const Matters &matters);

} // namespace benchtrail
