#pragma once

#include "model/statistics/Statistics.h"

namespace benchtrail {

/// Splits values into stretches that each look like one distribution, by optimal partitioning
/// under a kernel cost. Returns the start of each, then the number of values.
std::vector<std::size_t> partition(Values values);

} // namespace benchtrail
