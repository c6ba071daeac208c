#include "model/triage/NoisyChanges.h"

#include "model/statistics/Drifts.h"
#include "model/statistics/Noise.h"
#include "model/statistics/Steps.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

constexpr std::size_t pointsToConfirm = 3;
/// stepInNewestPoints() looks at up to this many points. A longer level is left to findSteps().
constexpr std::size_t newestPoints = 8;
/// How many noise bands the newest points must lie from their level.
constexpr double bandsAway = 1.25;

/// Looks for a step within the newest few points. findSteps() needs several points to accept a new
/// level, but a fresh regression should be reported at once.
std::optional<Change> stepInNewestPoints(Values values, std::size_t levelStart,
                                         const Matters &matters)
{
    for (std::size_t count = newestPoints; count > 0; --count) {
        if (values.size() < levelStart + count + pointsToConfirm)
            continue;
        const std::size_t index = values.size() - count;
        const Values earlier = values.subspan(levelStart, index - levelStart);
        const auto [lowest, highest] = std::ranges::minmax(earlier);
        const auto [newLowest, newHighest] = std::ranges::minmax(values.last(count));
        if (newLowest <= highest && newHighest >= lowest)
            continue;
        const Change step{FindingType::Step, index - 1, index,
                          median(earlier.last(std::min(noiseHistory, earlier.size()))),
                          median(values.last(count))};
        const double nearest = newLowest > highest ? newLowest : newHighest;
        // A first point that is nearer to the old level would blame the commit before the step.
        if (magnitude(step.before, values[index]) < magnitude(values[index], step.after))
            continue;
        const std::optional<double> band = bandFromHistory(values.first(index));
        if (band && matters(step.before, nearest)
            && magnitude(step.before, nearest) > bandsAway * std::log1p(*band))
            return step;
    }
    return std::nullopt;
}

std::vector<Change> findStepsAndDrifts(Values values, const Matters &matters)
{
    const RelativeScale scale(values);
    std::vector<double> scaled = scale.apply(values);
    std::vector<Change> steps = findSteps(values, scaled, matters);
    std::vector<Ramp> drifts = findDrifts(scaled, steps);
    std::erase_if(drifts, [&](const Ramp &ramp) {
        return !matters(scale.undo(ramp.before), scale.undo(ramp.after));
    });
    if (drifts.empty())
        return steps;

    // A drift inflates the noise estimate and hides steps, so the drifts are subtracted and steps
    // are looked for again.
    std::vector<double> trend(values.size(), 0);
    std::vector<double> level(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (const Ramp &ramp : drifts)
            trend[i] += ramp.at(i) - ramp.before;
        scaled[i] -= trend[i];
        level[i] = scale.undo(scaled[i]);
    }
    std::vector<Change> changes;
    for (Change step : findSteps(level, scaled, matters)) {
        step.before = scale.undo(scale.apply(step.before) + trend[step.previous]);
        step.after = scale.undo(scale.apply(step.after) + trend[step.index]);
        if (std::ranges::none_of(drifts, [&](const Ramp &ramp) {
                return ramp.from < step.index && step.index <= ramp.to;
            }))
            changes.push_back(step);
    }
    for (const Ramp &ramp : drifts)
        changes.push_back({FindingType::Drift, ramp.from, ramp.to, scale.undo(ramp.before),
                           scale.undo(ramp.after)});
    std::ranges::sort(changes, {}, &Change::index);
    return changes;
}

void measureNoiseAround(std::span<Change> changes, Values scaled)
{
    constexpr std::size_t side = 15;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Change &change = changes[i];
        const std::size_t begin = i > 0 ? std::min(changes[i - 1].index, change.previous) : 0;
        const std::size_t last = i + 1 < changes.size()
                                     ? std::max(changes[i + 1].previous, change.index)
                                     : scaled.size() - 1;
        const Values before = scaled.subspan(begin, change.previous + 1 - begin);
        const Values after = scaled.subspan(change.index, last + 1 - change.index);
        change.noise = std::max(robustDeviation(before.last(std::min(side, before.size()))),
                                robustDeviation(after.first(std::min(side, after.size()))));
    }
}

} // namespace

std::vector<Change> findNoisyChanges(Values values, const Thresholds &thresholds, double fallback)
{
    if (values.size() <= leastNoiseHistory)
        return {};
    const Matters matters = [&](double before, double after) {
        return thresholds.exceededBy(before, after, fallback);
    };
    std::vector<Change> changes = findStepsAndDrifts(values, matters);
    if (const auto step =
            stepInNewestPoints(values, changes.empty() ? 0 : changes.back().index, matters))
        changes.push_back(*step);
    for (Change &change : changes)
        change.provisional =
            change.type == FindingType::Step && values.size() - change.index - 1 < pointsToConfirm;
    if (!changes.empty())
        measureNoiseAround(changes, RelativeScale(values).apply(values));
    return changes;
}

} // namespace benchtrail
