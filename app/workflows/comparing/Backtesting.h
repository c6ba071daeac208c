#pragma once

#include "model/store/Store.h"
#include "model/verdicts/Backtest.h"

#include <string_view>

namespace benchtrail {

/// Replays the latest commits of the main line as pull requests, as if only the benchmarks that
/// match the glob had been run.
Backtest runBacktest(Store &store, const Rules &rules, std::string_view glob,
                     std::size_t commitCount, Progress &progress);

/// Returns the smallest change that a comparison would report for each series. It loads all series,
/// because each one's threshold depends on the other series of its machine.
SmallestChanges loadSmallestChanges(Store &store, const Rules &rules);

} // namespace benchtrail
