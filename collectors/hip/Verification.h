#pragma once

#include "collectors/hip/Execution.h"

namespace benchtrail::hip {

/// Runs one iteration, and throws a Failure that names the first wrong value. Gives what it was
/// held against: "cpu", "kernel" or "nothing".
std::string verify(const Plan &plan, Execution &execution);

} // namespace benchtrail::hip
