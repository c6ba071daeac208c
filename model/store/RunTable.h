#pragma once

#include "model/results/Catalog.h"
#include "model/results/Run.h"
#include "model/store/PointCache.h"

namespace benchtrail {

Coverage loadCoverage(Database &database);

Tags loadRunTags(Database &database, RunId run);
Tags loadTagSet(Database &database, std::optional<std::int64_t> tagSet);

struct MachineSummary
{
    std::string machine;
    std::size_t runCount = 0;
    std::size_t runsOffMain = 0;
};

std::vector<MachineSummary> loadMachines(Database &database);

} // namespace benchtrail
