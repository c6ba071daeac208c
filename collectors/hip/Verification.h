#pragma once

#include "collectors/hip/Execution.h"

namespace benchtrail::hip {

/// Runs one iteration and checks its results. Throws a Failure that names the first wrong value.
/// Returns what the results were compared with: "cpu", "kernel" or "nothing".
std::string verify(const Plan &plan, Execution &execution);

} // namespace benchtrail::hip
