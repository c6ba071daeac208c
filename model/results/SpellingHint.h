#pragma once

#include "model/results/Series.h"

#include <span>
#include <string>
#include <string_view>

namespace benchtrail {

/// Returns " Did you mean X?" for whichever of the two globs matches no series, or an empty string.
std::string spellingHint(std::span<const Series> series, std::string_view benchmarks,
                         std::string_view machines = "*");

} // namespace benchtrail
