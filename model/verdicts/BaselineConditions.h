#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Remarks on each condition that differs between the sides on one machine, and on a side that had
/// uncommitted changes.
void remarkOnConditions(Baseline &baseline, const Snapshot &base, const Snapshot &head);

} // namespace benchtrail
