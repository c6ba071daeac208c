#pragma once

#include "model/base/Warnings.h"
#include "model/store/facts/RunRows.h"

#include <map>
#include <set>

namespace benchtrail {

/// The ids of new runs, by their commit and machine.
using NewRuns = std::map<std::pair<CommitId, std::string>, std::set<RunId>>;

/// Warns if a new run shares a series with another run of its commit and machine but does not look
/// like a rerun, since their samples will be pooled.
void warnOfDoubtfulPooling(Database &database, StatedSeriesReader &stated, const NewRuns &newRuns,
                           Warnings &warnings);

} // namespace benchtrail
