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

/// How many of the latest commits a backtest replays, unless it is told otherwise.
inline constexpr std::size_t commitsOfBacktest = 200;
/// A commit is replayed once so many later points can tell whether its change lasted.
inline constexpr std::size_t pointsOfHindsight = 3;

/// A series that has a better direction, and its latest values.
struct PastOfSeries
{
    const Series *series = nullptr;
    History history;
};

/// For each series, the smallest slowdown of it alone that one new run would be called a regression
/// for, as a fraction. A noisy series with too little history has none.
using SmallestChanges = std::map<SeriesId, double>;

std::optional<double> smallestChange(const SmallestChanges &all, SeriesId series);
SmallestChanges smallestChangesOf(std::span<const PastOfSeries> pasts, const Rules &rules);

struct NoisySeries
{
    SeriesKey key;
    double smallestChange = 0;
    std::size_t falseAlarms = 0;
};

/// Counts of commits.
struct Alarms
{
    std::size_t replayed = 0;
    /// With a regression; and with one on a noisy series that went back by itself.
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
    /// The median of its noisy series, or of its exact ones if it has no others.
    std::optional<double> smallestChange;
    /// The few that raised most false alarms, and then those that can show least.
    std::vector<NoisySeries> noisiest;
};

struct Backtest
{
    double budget = 0;
    /// Of the comment, which covers all machines.
    Alarms alarms;
    std::vector<MachineBacktest> machines;
};

/// Judges each of the latest commits as a pull request that knew only the commits before it, and
/// then by what its series did next.
Backtest backtest(std::span<const PastOfSeries> pasts, const Rules &rules, std::size_t commitCount,
                  Progress &progress);

} // namespace benchtrail
