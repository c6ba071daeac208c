#pragma once

#include "model/results/Timeline.h"
#include "model/results/Trend.h"

#include <cstddef>
#include <vector>

namespace benchtrail {

/// The values of a series on the main line, oldest first. `places` holds the main-line index of
/// each value.
struct History
{
    std::vector<std::size_t> places;
    std::vector<double> values;

    /// Returns the last `count` points before the index `end` of `values`, or fewer if there are
    /// not that many.
    History before(std::size_t end, std::size_t count) const;
};

History historyOf(Trend trend, const Timeline &timeline);

} // namespace benchtrail
