#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Adds a remark to `baseline` for each condition, such as the build type, that differs between the
/// two sides on the same machine, and for each side that was built with uncommitted changes.
void remarkOnConditions(Baseline &baseline, const Snapshot &base, const Snapshot &head);

} // namespace benchtrail
