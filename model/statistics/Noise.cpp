#include "model/statistics/Noise.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace benchtrail {

double noiseOfScaled(Values scaled)
{
    const std::vector<double> moves =
        distancesAtLag(scaled.last(std::min(scaled.size(), noiseHistory)), 1);
    // Each divisor is that quantile's value for normal noise with a deviation of 1. The upper
    // quartile is the steadier estimate, but steps and outliers inflate it, so the median caps it.
    return std::min(quantile(moves, 0.75) / 1.627, 1.2 * median(moves) / 0.954);
}

std::optional<double> noiseFromHistory(Values history)
{
    if (history.size() < leastNoiseHistory)
        return std::nullopt;
    const Values recent = history.last(std::min(history.size(), noiseHistory));
    return noiseOfScaled(RelativeScale(recent).apply(recent));
}

std::optional<double> bandFromHistory(Values history)
{
    const std::optional<double> noise = noiseFromHistory(history);
    return noise ? std::optional(std::expm1(deviationsInBand * *noise)) : std::nullopt;
}

std::optional<double> roundingStep(Values history)
{
    std::vector<double> moves = distancesAtLag(history, 1);
    const std::size_t ties = std::erase(moves, 0.0);
    if (ties < moves.size() / 2 || ties < 3 || moves.size() < 2)
        return std::nullopt;
    const double least = *std::ranges::min_element(moves);
    const auto isLeast = [least](double move) { return move < least * (1 + 1e-6); };
    return std::ranges::count_if(moves, isLeast) >= 2 ? std::optional(least) : std::nullopt;
}

std::optional<double> bandFromRepetitions(Values base, Values head)
{
    if (base.size() < 3 || head.size() < 3 || median(base) == 0)
        return std::nullopt;
    // Use the spread of single repetitions, not the error of their median. Repetitions in one
    // process share that process's luck, so more of them do not make two processes agree.
    return 3 * std::hypot(robustDeviation(base), robustDeviation(head)) / std::abs(median(base));
}

std::optional<double> bandFromScatter(Values worsenings)
{
    constexpr std::size_t leastRows = 20;
    constexpr double deviations = 4;
    std::vector<double> gains;
    for (const double worsening : worsenings) {
        if (worsening < 0)
            gains.push_back(-worsening);
    }
    if (worsenings.size() < leastRows || 5 * gains.size() < worsenings.size())
        return std::nullopt;
    // The lower quartile of the distances between rows stays valid even if half of the rows moved
    // together.
    std::vector<double> distances;
    for (std::size_t lag = 1; lag < leastRows; ++lag)
        std::ranges::copy(distancesAtLag(worsenings, lag), std::back_inserter(distances));
    // Regressions of many sizes also look like scatter, but only noise goes both ways, so the rows
    // that improved cap the estimate. They are few, and so get a margin. Each divisor is that
    // quantile's value for normal noise.
    const double deviation =
        std::min(quantile(distances, 0.25) / 0.4506, 1.25 * median(gains) / 0.6745);
    return std::expm1(deviations * deviation);
}

bool hasSpreadGrown(Values before, Values after)
{
    constexpr std::size_t leastRepetitions = 9;
    if (before.size() < leastRepetitions || after.size() < leastRepetitions)
        return false;
    // One or two stray repetitions leave these quantiles alone.
    const auto spreadOf = [](Values values) {
        return (quantile(values, 0.85) - quantile(values, 0.15)) / std::abs(median(values));
    };
    return spreadOf(after) > 3 * spreadOf(before) + 0.2;
}

} // namespace benchtrail
