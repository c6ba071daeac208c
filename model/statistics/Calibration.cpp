#include "model/statistics/Calibration.h"

#include "model/statistics/Noise.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {
namespace {

constexpr std::size_t mostCommits = 400;
/// The lowest limits, in units of a series' scale, however quiet the history was.
constexpr double leastLimit = 3;
constexpr double leastLimitOfGroup = 2.5;

/// Most of the budget goes to series that move alone, and the rest to groups of these sizes.
constexpr double shareOfOne = 0.8;
constexpr double shareOfGroup = 0.1;
constexpr std::array<std::size_t, 4> groupSizes = {2, 4, 8, 16};
/// A group's share of the budget is so small that its limit is about the worst commit seen. Chance
/// alone beats that now and then, so the limit gets a margin.
constexpr double marginOfGroup = 1.1;

/// A factor that raises the limits during the first dozen commits, when some of many series have
/// not yet shown their first blip. It is 1 afterwards.
double youthOf(std::size_t commitCount, std::size_t seriesCount)
{
    constexpr double grownUp = 12.5;
    return std::pow(std::max(1.0, grownUp / static_cast<double>(commitCount + 1)),
                    std::min(1.0, std::log10(static_cast<double>(seriesCount)) / 2));
}

/// A factor that raises the limits for a machine with hundreds of series. Among so many, a head
/// hits the few whose noise was underestimated by chance. Past blips understate that risk, since a
/// blip raises the noise that it is measured against.
double crowdingOf(std::size_t seriesCount)
{
    constexpr double uncrowded = 200;
    return std::pow(std::max(1.0, static_cast<double>(seriesCount) / uncrowded), 0.06);
}

} // namespace

std::size_t commitsToCalibrate(double budget)
{
    constexpr double alarmsSeen = 4;
    return static_cast<std::size_t>(
        std::clamp(std::round(alarmsSeen / budget), double{noiseHistory}, double{mostCommits}));
}

void Calibration::add(std::span<const std::size_t> places, std::span<const Blip> blips)
{
    ++m_seriesCount;
    // Skip both ends: the first point has no level before it, and the last has no point after it.
    auto next = m_commits.begin();
    for (std::size_t i = places.size() - 1; i-- > 1;)
        next = std::next(m_commits.try_emplace(next, places[i]));
    for (const Blip &blip : blips) {
        BlipsAtCommit &commit = m_commits[places[blip.index]];
        commit.heights.push_back(blip.height);
        commit.tallestRepeated = std::max(commit.tallestRepeated, blip.repeatedHeight);
    }
}

bool Calibration::isBroad(Values heights) const
{
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(heights, [](double height) { return height > leastLimit; }));
    // A broad move takes at least four series: a fifth of all, or a tenth if that is 16 or more.
    return count >= 4
           && (5 * count >= m_seriesCount
               || (count >= groupSizes.back() && 10 * count >= m_seriesCount));
}

std::set<std::size_t> Calibration::badDays() const
{
    std::set<std::size_t> places;
    for (const auto &[place, commit] : m_commits) {
        if (isBroad(commit.heights))
            places.insert(place);
    }
    return places;
}

AlarmLimits Calibration::limitsFor(double budget, std::size_t commitCount,
                                   std::vector<double> excesses)
{
    std::vector<const BlipsAtCommit *> commits;
    for (auto &[place, commit] : m_commits) {
        if (commits.size() == commitCount)
            break;
        std::ranges::sort(commit.heights, std::greater());
        commits.push_back(&commit);
    }
    const auto passedBy = [&](double share, const auto &heightAt) {
        std::vector<double> heights(commits.size());
        std::ranges::transform(commits, heights.begin(), heightAt);
        return quantile(heights, 1 - share);
    };
    const auto ofRank = [](std::size_t rank) {
        return [rank](const BlipsAtCommit *commit) {
            return rank <= commit->heights.size() ? commit->heights[rank - 1] : 0;
        };
    };

    // A short history has not yet shown events as rare as the budget, so its limit is extrapolated.
    const double share = shareOfOne * budget;
    const double stretch =
        std::pow(std::max(1.0, 1 / (share * static_cast<double>(commits.size() + 1))), 0.3);
    const double youth = youthOf(commits.size(), m_seriesCount);
    const double crowding = crowdingOf(m_seriesCount);
    double oneRun =
        std::max(leastLimit * youth * youth, crowding * stretch * passedBy(share, ofRank(1)));
    std::ranges::sort(excesses, std::greater());
    for (const std::size_t size : groupSizes) {
        const double ofGroup =
            std::max(leastLimitOfGroup * std::sqrt(youth),
                     crowding * marginOfGroup * passedBy(shareOfGroup * budget, ofRank(size)));
        if (size <= excesses.size() && excesses[size - 1] > ofGroup)
            oneRun = std::min(oneRun, ofGroup);
    }
    const double twoRuns = std::max(leastLimit, passedBy(share, [](const BlipsAtCommit *commit) {
                                        return commit->tallestRepeated;
                                    }));
    return {oneRun, twoRuns};
}

} // namespace benchtrail
