#include "model/analysis/NoisyChanges.h"

#include "model/analysis/Noise.h"
#include "model/analysis/Partition.h"
#include "model/analysis/Ramp.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

/// A level is the median of at most this many values next to the change.
constexpr std::size_t levelSpan = 30;
constexpr std::size_t pointsToConfirm = 3;

/// The starts of the segments of a series, then its length.
using Bounds = std::vector<std::size_t>;

Change stepAt(Values values, const Bounds &bounds, std::size_t b)
{
    const std::size_t index = bounds[b];
    return {.previous = index - 1,
            .index = index,
            .before = median(values.first(index).last(std::min(levelSpan, index - bounds[b - 1]))),
            .after = median(values.subspan(index, std::min(levelSpan, bounds[b + 1] - index))),
            .provisional = values.size() - index - 1 < pointsToConfirm};
}

void dropSmallSteps(Values values, Bounds &bounds, const Thresholds &thresholds, double fallback)
{
    while (true) {
        std::size_t weakest = 0;
        double weakestSize = 0;
        for (std::size_t b = 1; b + 1 < bounds.size(); ++b) {
            const Change step = stepAt(values, bounds, b);
            const double size = magnitude(step.before, step.after);
            if (!thresholds.exceededBy(step.before, step.after, fallback)
                && (weakest == 0 || size < weakestSize)) {
                weakest = b;
                weakestSize = size;
            }
        }
        if (weakest == 0)
            return;
        bounds.erase(bounds.begin() + static_cast<std::ptrdiff_t>(weakest));
    }
}

/// Partitioning needs several points to accept a level, and the newest cannot wait for them.
std::optional<Change> stepInNewestPoints(Values values, std::size_t levelStart,
                                         const Thresholds &thresholds, double fallback)
{
    for (std::size_t count = 2 * pointsToConfirm + 2; count > 0; --count) {
        if (values.size() < levelStart + count + pointsToConfirm)
            continue;
        const Bounds bounds = {levelStart, values.size() - count, values.size()};
        const std::optional<double> band = bandFromHistory(values.first(bounds[1]));
        const Change step = stepAt(values, bounds, 1);
        if (!band || !thresholds.exceededBy(step.before, step.after, fallback))
            continue;
        const Values earlier = values.subspan(levelStart, bounds[1] - levelStart);
        const auto [lowest, highest] = std::ranges::minmax(earlier);
        const auto isBeyond = [&](double value) {
            return magnitude(step.before, value) > 1.5 * std::log1p(*band)
                   && (step.after > step.before ? value > highest : value < lowest);
        };
        if (std::ranges::all_of(values.last(count), isBeyond))
            return step;
    }
    return std::nullopt;
}

} // namespace

std::vector<Change> findNoisyChanges(Values values, const Thresholds &thresholds, double fallback)
{
    if (values.size() <= leastNoiseHistory)
        return {};
    const std::vector<double> scaled = onRelativeScale(values);
    Bounds bounds = partition(scaled);
    dropSmallSteps(values, bounds, thresholds, fallback);

    std::vector<Change> changes;
    for (std::size_t b = 1; b + 1 < bounds.size(); ++b)
        changes.push_back(stepAt(values, bounds, b));
    changes = withDrifts(changes, values, scaled);
    const std::size_t levelStart = changes.empty() ? 0 : changes.back().index;
    if (const auto step = stepInNewestPoints(values, levelStart, thresholds, fallback))
        changes.push_back(*step);
    return changes;
}

} // namespace benchtrail
