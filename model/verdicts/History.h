#pragma once

#include "model/results/Timeline.h"
#include "model/results/Trend.h"

#include <cstddef>
#include <vector>

namespace benchtrail {

/// Values of a series on the main line, oldest first, with the index of each on it.
struct History
{
    std::vector<std::size_t> places;
    std::vector<double> values;

    /// Up to `count` points before its point `end`.
    History before(std::size_t end, std::size_t count) const;
};

History historyOf(Trend trend, const Timeline &timeline);

} // namespace benchtrail
