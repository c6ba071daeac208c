#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/results/Series.h"
#include "model/verdicts/History.h"

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// How many of the latest commits a backtest replays by default.
inline constexpr std::size_t commitsOfBacktest = 200;
/// A commit is replayed only if this many later points can show whether its change lasted.
inline constexpr std::size_t pointsOfHindsight = 3;

/// A series for which lower or higher is known to be better, with its latest values.
struct PastOfSeries
{
    const Series *series = nullptr;
    History history;
};

/// For each series, the smallest slowdown, as a fraction, that one new run would report as a
/// regression if no other series moved. A noisy series with too little history has no entry.
using SmallestChanges = std::map<SeriesId, double>;

std::optional<double> smallestChange(const SmallestChanges &all, SeriesId series);
SmallestChanges smallestChangesOf(std::span<const PastOfSeries> pasts, const Rules &rules);

struct NoisySeries
{
    SeriesKey key;
    double smallestChange = 0;
    std::size_t falseAlarms = 0;
};

/// Counts of the replayed commits, and of those that raised an alarm.
struct Alarms
{
    std::size_t replayed = 0;
    /// `red` counts the commits with a regression. `wronglyRed` counts those of them in which a
    /// noisy series regressed and then went back by itself.
    std::size_t red = 0;
    std::size_t wronglyRed = 0;

    double shareOf(std::size_t count) const
    {
        return replayed == 0 ? 0 : static_cast<double>(count) / static_cast<double>(replayed);
    }
};

struct MachineBacktest
{
    std::string machine;
    Alarms alarms;
    /// The median smallest change of the machine's noisy series, or of its exact series if it has
    /// no noisy ones.
    std::optional<double> smallestChange;
    /// The few series with the most false alarms. Among equals, the least sensitive comes first.
    std::vector<NoisySeries> noisiest;
};

struct Backtest
{
    double budget = 0;
    /// The alarms of the whole PR comment, which is red if any machine is.
    Alarms alarms;
    std::vector<MachineBacktest> machines;
};

/// Judges each of the latest `commitCount` commits as a pull request, using only the history before
/// it. Each verdict is then checked against what the series did next.
Backtest backtest(std::span<const PastOfSeries> pasts, const Rules &rules, std::size_t commitCount,
                  Progress &progress);

} // namespace benchtrail
