#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"

#include <optional>
#include <span>
#include <vector>

namespace benchtrail {

/// A stretch of a series between findings, or across a drift, with the range that is usual there.
struct Level
{
    /// Indices of its first and last point.
    std::size_t first = 0;
    std::size_t last = 0;
    /// The level's value at its first and last point. Next to a finding, it is that finding's
    /// `after` or `before` value.
    double startValue = 0;
    double endValue = 0;
    /// The half-width of the noise band as a fraction; nothing where there is too little history.
    std::optional<double> band;

    double valueAt(std::size_t index) const;
    bool isOutOfRange(std::size_t index, double value) const;
};

/// `points` are the ok points of the main line, in order, and `findings` those of their series.
std::vector<Level> levelsOf(std::span<const Point> points, std::span<const Finding> findings,
                            Kind kind);

} // namespace benchtrail
