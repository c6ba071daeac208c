#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Provenance.h"
#include "model/answers/Trends.h"
#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Golden.h"
#include "model/results/Series.h"
#include "model/store/Store.h"

#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// The changes of pins, and of a machine's driver, GPU and host, along the main line.
std::vector<Event> loadEvents(Store &store, const Timeline &timeline, const Rules &rules,
                              const std::string &machine);

/// Returns the series' golden over time. It comes from the source repository's history, else from
/// the project's golden files, else from the goldens that the results carry.
std::vector<GoldenStep> loadGoldenSteps(Store &store, const Timeline &timeline,
                                        const Goldens &goldens, const Series &series);

Provenance loadProvenance(Store &store, std::span<const SeriesId> series, CommitId commit);

/// Returns the trends of the catalog's series from index `begin` of the main line, reduced to a
/// limited number of columns.
Trends loadTrends(Store &store, const Catalog &catalog, std::size_t begin, Progress &progress);

} // namespace benchtrail
