#pragma once

#include "model/results/Run.h"
#include "model/store/Database.h"
#include "model/store/PointCache.h"

#include <string>
#include <vector>

namespace benchtrail {

struct RunName
{
    RunId id{};
    /// The same in every database that has the run, whatever form of its commit's hash that knows.
    std::string digest;
    std::string machine;
};

/// In the order in which they were stored.
std::vector<RunName> loadRunNames(Database &database);
/// Whole, under the names that it came with, so that storing it elsewhere gives the same run.
Run loadRun(Database &database, RunId id);

} // namespace benchtrail
