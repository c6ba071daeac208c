#include "model/analysis/Noise.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

std::optional<double> bandFromHistory(Values history)
{
    if (history.size() < leastNoiseHistory)
        return std::nullopt;
    const Values recent = history.last(std::min(history.size(), noiseHistory));
    return std::expm1(3 * quantile(distancesAtLag(RelativeScale(recent).apply(recent), 1), 0.75));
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
