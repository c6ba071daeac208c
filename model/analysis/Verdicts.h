#pragma once

#include "model/Comparison.h"
#include "model/config/Rules.h"

namespace benchtrail {

/// A row for every series of either side, worst first.
std::vector<Row> compareSnapshots(const Snapshot &base, const Snapshot &head, const Rules &rules);

} // namespace benchtrail
