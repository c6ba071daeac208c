#pragma once

#include "model/Overview.h"
#include "model/store/Database.h"

namespace benchtrail {

Coverage loadCoverage(Database &database);

struct MachineSummary
{
    std::string machine;
    std::size_t runCount = 0;
    std::size_t runsOffMain = 0;
};

std::vector<MachineSummary> loadMachines(Database &database);

} // namespace benchtrail
