#pragma once

#include "model/verdicts/Comparison.h"

#include <string>

namespace benchtrail {

/// Formats the row's band, as in "±4.0%" or "exact". Its source is added unless that is the series'
/// history.
std::string formatBand(const Row &row);

/// Formats the row as "base → head", with a dash for a value that it lacks.
std::string formatValues(const Row &row);
/// Returns the row's note in words, or an empty string if it has none.
std::string formatNote(const Row &row);

} // namespace benchtrail
