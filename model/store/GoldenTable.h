#pragma once

#include "model/results/Catalog.h"
#include "model/results/Golden.h"
#include "model/store/Database.h"
#include "model/triage/Finding.h"

namespace benchtrail {

/// A finding for each series whose latest point on the main line is beyond its golden. It is placed
/// where the points began to be beyond it.
std::vector<Finding> loadGoldenFindings(Database &database, const Catalog &catalog,
                                        const Goldens &goldens);

/// Records how the goldens at a commit of the main line differ from those before it.
void storeGoldenChanges(Database &database, std::int64_t sourceIndex, const Goldens &before,
                        const Goldens &after);

/// Oldest first.
std::vector<GoldenStep> loadGoldenHistory(Database &database, const Series &series);

} // namespace benchtrail
