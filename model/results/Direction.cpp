#include "model/results/Direction.h"

#include "model/results/Units.h"

#include <algorithm>

namespace benchtrail {

std::string_view nameOf(Direction direction)
{
    return direction == Direction::Regression ? "regression" : "improvement";
}

Direction directionOf(double before, double after, Better better)
{
    return (after > before) == (better == Better::Higher) ? Direction::Improvement
                                                          : Direction::Regression;
}

Better agreedDirection(const Series &series, Better other)
{
    if (series.better == other || series.better == Better::None || other == Better::None)
        return std::max(series.better, other);
    return std::max(impliedBetter(series.key.metric, series.unit), Better::Lower);
}

} // namespace benchtrail
