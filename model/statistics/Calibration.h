#pragma once

#include "model/statistics/Blips.h"

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace benchtrail {

/// How many of the latest commits it takes to see false alarms as rare as this budget allows.
std::size_t commitsToCalibrate(double budget);

/// How many scales a series must move for a verdict: of its scale, and of its scale of two runs.
struct AlarmLimits
{
    double oneRun = 0;
    double twoRuns = 0;
};

/// The blips of all series of one machine, by commit. The limits are those that would have kept all
/// but a share of these commits silent, whatever the number of series and the tails of their noise.
class Calibration
{
public:
    /// `places` says where on the main line each point of the series lies.
    void add(std::span<const std::size_t> places, std::span<const Blip> blips);

    /// Whether these heights, one for each series that moved, are a move of much of the machine.
    bool isBroad(Values heights) const;
    /// The places of the commits whose blips were: the machine's bad days.
    std::set<std::size_t> badDays() const;

    /// `budget` is that share, and `commitCount` how many of the latest commits count. `excesses`
    /// are the head's moves in scales: many series that move together need not each move as far.
    AlarmLimits limitsFor(double budget, std::size_t commitCount, std::vector<double> excesses);

private:
    struct BlipsAtCommit
    {
        std::vector<double> heights;
        double tallestRepeated = 0;
    };

    /// Newest first.
    std::map<std::size_t, BlipsAtCommit, std::greater<>> m_commits;
    std::size_t m_seriesCount = 0;
};

} // namespace benchtrail
