#pragma once

#include "model/answers/KernelHistory.h"
#include "model/base/Progress.h"
#include "model/results/Timeline.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Follows a kernel back along the main line for up to 1,000 measured commits. If its commit is on
/// the main line, it is also followed forward that far. The history has no steps if the kernel is
/// not stored.
KernelHistory followKernel(Store &store, const Timeline &timeline, const Rules &rules,
                           const KernelAddress &address, Progress &progress);

} // namespace benchtrail
