#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/results/Golden.h"
#include "model/results/Trend.h"
#include "model/store/Store.h"
#include "model/triage/Finding.h"

namespace benchtrail {

/// The findings of the catalog's series, each series in order of history.
std::vector<Finding> loadFindings(Store &store, const Catalog &catalog);

/// Runs detection over a series' whole trend, without using stored findings.
std::vector<Finding> findingsOf(const Series &series, const Trend &trend, const Catalog &catalog,
                                const Rules &rules);
/// Detects the findings that `rules` would give, without storing them.
std::vector<Finding> detectFindings(Store &store, const Catalog &catalog, const Rules &rules,
                                    Progress &progress);

/// Marks the regressions that need no triage: those whose golden moved with them on the main line,
/// and those of series that are no longer measured.
void markSettledFindings(Store &store, const Catalog &catalog, std::span<Finding> findings);

/// A finding for each series whose latest point on the main line is beyond its golden. It is placed
/// where the points began to be beyond it.
std::vector<Finding> loadGoldenFindings(Store &store, const Catalog &catalog,
                                        const Goldens &goldens);

} // namespace benchtrail
