#pragma once

#include "model/verdicts/Comparison.h"

#include <string>

namespace benchtrail {

/// "±4.0%" with its source where that is weak, or "exact".
std::string formatBand(const Row &row);

/// Both values of a row, or the one that it has.
std::string formatValues(const Row &row);
/// Empty for a row that has no note.
std::string formatNote(const Row &row);

} // namespace benchtrail
