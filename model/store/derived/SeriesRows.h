#pragma once

#include "model/config/Rules.h"
#include "model/results/Series.h"
#include "model/store/sql/Database.h"

#include <vector>

namespace benchtrail {

// Both apply the rules.

/// Those that have points and whose benchmark matches the glob, sorted.
std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob);
/// Those whose findings lag behind their points.
std::vector<Series> loadStaleSeries(Database &database, const Rules &rules);

} // namespace benchtrail
