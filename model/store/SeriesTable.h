#pragma once

#include "model/base/Warnings.h"
#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/Database.h"

#include <functional>

namespace benchtrail {

/// The series whose benchmark matches the glob, sorted, with the rules applied.
std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob = "*");

/// Those whose findings lag behind their points.
std::vector<Series> loadStaleSeries(Database &database, const Rules &rules);

/// Finds or adds the series of a result. A result in another kind of unit gets a series of its
/// own and a warning, so that it is neither lost nor compared.
Series storeSeries(Database &database, const Run &run, const Result &result,
                   const std::function<bool(SeriesId)> &hasUnwrittenValues, Warnings &warnings);

} // namespace benchtrail
