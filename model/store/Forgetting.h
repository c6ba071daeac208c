#pragma once

#include "model/results/Run.h"
#include "model/store/Store.h"

#include <span>

namespace benchtrail {

/// Selects the runs that match every field that is set.
struct RunFilter
{
    std::optional<CommitId> commit;
    std::string machine;
    /// A run matches if its source is at `location`, or if its file on disk is `path` or lies under
    /// it. `path` is written as runs record their files, and is ignored if `location` is empty.
    std::string location;
    std::string path;
};

struct StoredRun
{
    RunId id{};
    std::string commit;
    std::string machine;
    std::optional<Time> time;
    Origin origin;
};

std::vector<StoredRun> findRuns(Store &store, const RunFilter &filter);
/// Removes the runs and any kernels that no other run uses, and records that the runs were
/// forgotten. Refresh the store afterwards.
void forgetRuns(Store &store, std::span<const StoredRun> runs);

} // namespace benchtrail
