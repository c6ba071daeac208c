#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// Derives the `series` and `members` tables from the stated series and the aliases. Marks a series
/// as stale if it is new, has changed, or is listed in `dirty`, and deletes the rows that no run
/// refers to any more. Returns the series lists in which a member has moved to another series.
std::vector<SeriesListId> deriveSeries(Database &database, const Rules &rules);

} // namespace benchtrail
