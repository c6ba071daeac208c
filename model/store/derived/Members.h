#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// Derives the series from what the results state and from the aliases. Marks those as stale that
/// are new, have changed, or are named in `dirty`; and removes what no run refers to any more.
/// Returns the series lists of which a member has moved to another series.
std::vector<SeriesListId> deriveSeries(Database &database, const Rules &rules);

} // namespace benchtrail
