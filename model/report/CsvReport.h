#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"

namespace benchtrail {

inline constexpr const char *csvHeader =
    "commit,date,branch,machine,benchmark,metric,value,unit,better,status\n";

/// Quoted where it must be, and guarded so that no spreadsheet runs it.
std::string csvCell(std::string_view text);

/// The rows of the plain CSV for one point: one a sample, or one with no value.
std::string csvRows(const Series &series, const Commit &commit, const Samples &samples);

/// Export puts an apostrophe before text that a spreadsheet would run; this takes it off again.
std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace benchtrail
