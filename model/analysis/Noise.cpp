#include "model/analysis/Noise.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

std::optional<double> usualMove(Values history)
{
    if (history.size() < leastNoiseHistory)
        return std::nullopt;
    const Values recent = history.last(std::min(history.size(), noiseHistory));
    return quantile(distancesAtLag(RelativeScale(recent).apply(recent), 1), 0.75);
}

} // namespace

std::optional<double> bandFromHistory(Values history)
{
    const std::optional<double> move = usualMove(history);
    return move ? std::optional(std::expm1(2.5 * *move)) : std::nullopt;
}

std::optional<double> noiseFromHistory(Values history)
{
    // That is the upper quartile of the distance between two standard normal values.
    const std::optional<double> move = usualMove(history);
    return move ? std::optional(*move / 1.627) : std::nullopt;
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
