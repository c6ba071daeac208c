#pragma once

#include "model/statistics/Statistics.h"

#include <cstddef>
#include <vector>

namespace benchtrail {

// These take costs: values on the relative scale, oldest first, signed so that more is worse.

/// A point that was worse than the level before it, and that the next two points did not keep. As
/// a pull request it would have been a false alarm.
struct Blip
{
    std::size_t index = 0;
    /// Each in its own scale. The second is what the next point repeated of it, as a rerun might.
    double height = 0;
    double repeatedHeight = 0;
};

/// How a series behaves when nothing changes.
struct Habits
{
    /// The cost that the next point is held against.
    double level = 0;
    /// Its usual noise and its blips in one figure, so that a wild series counts as a noisy one.
    double scale = 0;
    /// The same for two runs that agree, where the blips that lasted two points count most.
    double scaleOfTwo = 0;
    std::vector<Blip> blips;
};

/// The worse of the last cost and the median of the latest few, so that one lucky point blames no
/// successor. A lasting improvement counts as soon as three points have it.
double levelAfter(Values costs, double noise);

/// Needs two costs or more. A move of less than `leastChange` raises no alarm, and so is no blip.
Habits habitsOf(Values costs, double leastChange);

} // namespace benchtrail
