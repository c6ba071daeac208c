#pragma once

#include "model/config/Rules.h"
#include "model/results/Series.h"
#include "model/store/sql/Database.h"

#include <vector>

namespace benchtrail {

// Both functions apply the config's rules to the series that they return.

/// Returns the series that have points and whose benchmark matches the glob, sorted by key and
/// unit.
std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob);
/// Returns the series whose findings are out of date.
std::vector<Series> loadStaleSeries(Database &database, const Rules &rules);

} // namespace benchtrail
