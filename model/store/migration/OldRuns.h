#pragma once

#include "model/base/Progress.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Converts the runs of format 1, with their results, tags and job baselines. They keep their ids
/// and fingerprints.
void convertRuns(Database &old, Database &database, Progress &progress);

} // namespace benchtrail
