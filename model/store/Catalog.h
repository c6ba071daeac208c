#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Loads the timeline, and the series whose benchmark matches the glob.
Catalog loadCatalog(Store &store, const Rules &rules, std::string_view glob = "*");
/// Fills in the parts that only browsing needs.
void completeForBrowsing(Store &store, Catalog &catalog);

Timeline loadTimeline(Store &store);
/// The direction that the results of a series state, before any rule.
Better statedDirectionOf(Store &store, SeriesId series);

} // namespace benchtrail
