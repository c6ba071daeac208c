#pragma once

#include "model/analysis/Change.h"
#include "model/analysis/Statistics.h"

namespace benchtrail {

/// Replaces each flight of steps that a ramp explains better with one drift. `scaled` holds the
/// values on the relative scale.
std::vector<Change> withDrifts(const std::vector<Change> &steps, Values values, Values scaled);

} // namespace benchtrail
