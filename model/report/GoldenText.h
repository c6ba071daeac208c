#pragma once

#include "model/results/Golden.h"

namespace benchtrail {

/// Formats a value in `unit`. A noisy value is rounded to four digits in the worse direction, so
/// that the value still passes a golden made from it.
std::string goldenNumber(double value, const Unit &unit, Better better, Kind kind);

/// Like goldenNumber(), followed by the unit that reads best, as in "278.1 ms".
std::string goldenText(double value, const Series &series);

/// Returns the argument of `accept --set`: BENCHMARK:METRIC:MACHINE=VALUE.
std::string goldenSetting(const SeriesKey &key, std::string_view value);

} // namespace benchtrail
