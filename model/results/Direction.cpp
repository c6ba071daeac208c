#include "model/results/Direction.h"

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

} // namespace benchtrail
