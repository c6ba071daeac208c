#pragma once

#include "model/results/Series.h"

#include <string_view>

namespace benchtrail {

/// The numbers are stored in the database.
enum class Direction { Regression = 0, Improvement = 1 };

std::string_view nameOf(Direction direction);
Direction directionOf(double before, double after, Better better);

} // namespace benchtrail
