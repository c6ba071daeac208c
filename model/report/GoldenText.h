#pragma once

#include "model/results/Golden.h"

namespace benchtrail {

/// A value in `unit`, in few digits, rounded to the worse side so that it passes its own golden.
std::string goldenNumber(double value, const Unit &unit, Better better, Kind kind);

/// The same with the unit that reads best, as in "278.1 ms".
std::string goldenText(double value, const Series &series);

/// What `accept --set` takes: BENCHMARK:METRIC:MACHINE=VALUE.
std::string goldenSetting(const SeriesKey &key, std::string_view value);

} // namespace benchtrail
