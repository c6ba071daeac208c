#pragma once

#include "model/statistics/Blips.h"

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace benchtrail {

/// Returns how many recent commits are needed to observe false alarms as rare as the budget allows.
std::size_t commitsToCalibrate(double budget);

/// How far a series must move to get a verdict: `oneRun` in units of Habits::scale, and `twoRuns`
/// in units of Habits::scaleOfTwo.
struct AlarmLimits
{
    double oneRun = 0;
    double twoRuns = 0;
};

/// Derives a machine's alarm limits from the past blips of all its series. The limits are chosen so
/// that only a given share of past commits would have raised an alarm, however many series there
/// are and however heavy the tails of their noise.
class Calibration
{
public:
    /// Adds one series. `places` holds the main-line position of each of its points.
    void add(std::span<const std::size_t> places, std::span<const Blip> blips);

    /// Whether much of the machine moved at once, given the height of each series that moved.
    bool isBroad(Values heights) const;
    /// Returns the positions of the commits at which much of the machine had a blip at once.
    std::set<std::size_t> badDays() const;

    /// `budget` is the share of commits that may raise a false alarm, judged on the latest
    /// `commitCount` commits. `excesses` are the head's moves, in units of each series' scale. They
    /// can lower the limit, since many series that move together need not each move as far.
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
