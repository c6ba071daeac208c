#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"

namespace benchtrail {

inline constexpr const char *csvHeader =
    "commit,date,branch,machine,benchmark,metric,value,unit,better,status\n";

/// Returns the text as a CSV cell. It is quoted if necessary, and gets a leading apostrophe if a
/// spreadsheet would run it as a formula.
std::string csvCell(std::string_view text);

/// Returns the CSV rows of one point: one for each sample, or a single row with no value if it has
/// none.
std::string csvRows(const Series &series, const Commit &commit, const Samples &samples);

/// Removes the apostrophe that csvCell() puts before text that looks like a formula.
std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace benchtrail
