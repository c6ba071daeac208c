#include "model/statistics/Noise.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

std::optional<double> noiseFromHistory(Values history)
{
    if (history.size() < leastNoiseHistory)
        return std::nullopt;
    const Values recent = history.last(std::min(history.size(), noiseHistory));
    const std::vector<double> moves = distancesAtLag(RelativeScale(recent).apply(recent), 1);
    // The divisors are these quantiles for normal noise. The quartile is the steadier, until steps
    // and outliers inflate it.
    return std::min(quantile(moves, 0.75) / 1.627, 1.2 * median(moves) / 0.954);
}

std::optional<double> bandFromHistory(Values history)
{
    const std::optional<double> noise = noiseFromHistory(history);
    return noise ? std::optional(std::expm1(deviationsInBand * *noise)) : std::nullopt;
}

std::size_t visitsTo(double value, Values history)
{
    const double level = median(currentLevel(history));
    std::size_t visits = 0;
    bool isAway = false;
    for (const double past : history.last(std::min(history.size(), noiseHistory))) {
        const double share = (past - level) / (value - level);
        visits += !isAway && share > 0.75 ? 1 : 0;
        isAway = share > 0.75 || (isAway && share > 0.25);
    }
    return visits;
}

Values currentLevel(Values history)
{
    constexpr std::size_t looked = 8;
    constexpr std::size_t shortestLevel = 3;
    const Values recent = history.last(std::min(history.size(), looked));
    const double band = std::max(bandFromHistory(history).value_or(assumedBand), narrowestBand);
    for (std::size_t length = shortestLevel; length < recent.size(); ++length) {
        const auto [low, high] = std::ranges::minmax(recent.last(length));
        const double before = recent[recent.size() - length - 1];
        const double earlier = recent[recent.size() - std::min(recent.size(), length + 2)];
        if (std::max(before, earlier) * (1 + band) < low
            || std::min(before, earlier) > high * (1 + band))
            return recent.last(length);
    }
    return recent;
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
    // The spread of single repetitions, not of their median: repetitions in one process share its
    // luck, so more of them do not make two processes agree.
    return 3 * std::hypot(robustDeviation(base), robustDeviation(head)) / std::abs(median(base));
}

} // namespace benchtrail
