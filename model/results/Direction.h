#pragma once

#include "model/results/Series.h"

#include <string_view>

namespace benchtrail {

/// The numbers are stored in the database.
enum class Direction { Regression = 0, Improvement = 1 };

std::string_view nameOf(Direction direction);
Direction directionOf(double before, double after, Better better);

/// 1 where a higher value is worse, and -1 where a lower one is.
inline double signOfWorse(const Series &series)
{
    return series.better == Better::Higher ? -1 : 1;
}

/// Returns the series' better direction after another file has stated `other`. If the two are
/// opposite, the metric and the unit decide, so that the order of the files does not matter.
Better agreedDirection(const Series &series, Better other);

} // namespace benchtrail
