#pragma once

#include "model/statistics/Statistics.h"

#include <cstddef>
#include <vector>

namespace benchtrail {

// The functions here take "costs": a series' values on the relative scale (see RelativeScale),
// oldest first, with the sign chosen so that higher is worse.

/// A short spike: a point that was worse than the level before it, after which the series fell back
/// within two points. Had the point been a pull request, it would have been a false alarm.
struct Blip
{
    std::size_t index = 0;
    /// `height` is in units of Habits::scale. `repeatedHeight` is the part of the spike that the
    /// next point repeated, as a rerun might, in units of Habits::scaleOfTwo.
    double height = 0;
    double repeatedHeight = 0;
};

/// How a series behaves when nothing changes.
struct Habits
{
    /// The cost that the next point is compared with.
    double level = 0;
    /// The unit in which a move is measured. It combines the usual noise with the blips, so that a
    /// series with spikes counts as noisy.
    double scale = 0;
    /// The unit for a move that two runs agree on. Blips that lasted two points weigh most in it.
    double scaleOfTwo = 0;
    std::vector<Blip> blips;
};

/// Returns the level that the next point is compared with: the worse of the last cost and the
/// median of the latest few, so that one lucky point does not make the next look like a regression.
/// A clear improvement becomes the level once three points show it.
double levelAfter(Values costs, double noise);

/// Needs at least two costs. A move below `leastChange` would raise no alarm, so it is not a blip.
Habits habitsOf(Values costs, double leastChange);

} // namespace benchtrail
