#pragma once

#include "model/store/Store.h"
#include "model/verdicts/Backtest.h"

#include <string_view>

namespace benchtrail {

/// Replays the latest commits of the main line, as if only the matching benchmarks had been run.
Backtest runBacktest(Store &store, const Rules &rules, std::string_view glob,
                     std::size_t commitCount, Progress &progress);

/// Of all stored series, since each one's limit depends on the others of its machine.
SmallestChanges loadSmallestChanges(Store &store, const Rules &rules);

} // namespace benchtrail
