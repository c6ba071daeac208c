#pragma once

#include "model/store/Kernels.h"
#include "model/verdicts/Baselines.h"

namespace benchtrail {

/// Returns the stored kernels of a baseline. Each machine's kernels come from the same commit as
/// its values. A baseline that was measured again gets the stored binaries of its commit, but not
/// the stored profiles, which describe another execution.
KernelSide storedKernelsOf(const Base &base, Store &store, KernelReader &reader);

} // namespace benchtrail
