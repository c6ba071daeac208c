#include "model/statistics/Blips.h"

#include "model/statistics/Noise.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

constexpr std::size_t pointsOfLevel = 9;
constexpr std::size_t shortestLevel = 3;
/// The weight of the mean excursion per point, relative to the noise, in a series' scale.
constexpr double weightOfBlips = 2;

/// Returns how far the point lies above its level, if one of the next two points falls back more
/// than half of the way. Otherwise returns 0.
double excursionAt(Values costs, std::size_t index, double level)
{
    const double excess = costs[index] - level;
    const double kept = std::min(costs[index + 1], costs[std::min(index + 2, costs.size() - 1)]);
    return excess > 0 && kept - level < excess / 2 ? excess : 0;
}

/// Weighs excursions for the scale of two runs. A blip that was not repeated still counts half,
/// since it shows that two in a row can happen.
double excursionsOfTwo(double all, double repeated)
{
    return all / 2 + 2 * repeated;
}

} // namespace

double levelAfter(Values costs, double noise)
{
    const double usual = median(costs.last(std::min(costs.size(), pointsOfLevel)));
    const double newest = std::ranges::max(costs.last(std::min(costs.size(), shortestLevel)));
    return newest < usual - std::max(4 * noise, narrowestBand) ? newest
                                                               : std::max(usual, costs.back());
}

Habits habitsOf(Values costs, double leastChange)
{
    const double noise = noiseOfScaled(costs);
    Habits habits{.level = levelAfter(costs, noise)};
    double sum = 0;
    double repeatedSum = 0;
    for (std::size_t i = 1; i + 1 < costs.size(); ++i) {
        if (costs[i] <= costs[i - 1])
            continue; // no level lies below the last point
        const double level = levelAfter(costs.first(i), noise);
        const double excursion = excursionAt(costs, i, level);
        const double repeated = std::clamp(costs[i + 1] - level, 0.0, excursion);
        sum += excursion;
        repeatedSum += repeated;
        if (excursion > leastChange)
            habits.blips.push_back({i, excursion, repeated});
    }

    // The scale has a floor. Otherwise the quietest series would have the tallest blips, and would
    // set every limit.
    const double leastScale = std::max(std::min(leastChange, narrowestBand) / 4, 1e-9);
    const auto scaleOf = [&](double excursions, double count) {
        return std::hypot(leastScale, noise, weightOfBlips * excursions / count);
    };
    const auto count = static_cast<double>(std::max<std::size_t>(costs.size(), 4) - 2);
    habits.scale = scaleOf(sum, count);
    habits.scaleOfTwo = scaleOf(excursionsOfTwo(sum, repeatedSum), count);
    for (Blip &blip : habits.blips) {
        // A head under test is not part of the scale that judges it, so leave each blip out of its
        // own scale too.
        const double others = sum - blip.height;
        const double repeated = blip.repeatedHeight;
        blip.height /= scaleOf(others, count - 1);
        blip.repeatedHeight =
            repeated > leastChange
                ? repeated / scaleOf(excursionsOfTwo(others, repeatedSum - repeated), count - 1)
                : 0;
    }
    return habits;
}

} // namespace benchtrail
