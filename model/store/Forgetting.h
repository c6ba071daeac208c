#pragma once

#include "model/results/Run.h"
#include "model/store/Store.h"

#include <span>

namespace benchtrail {

/// The runs that match all that is not empty.
struct RunFilter
{
    std::optional<CommitId> commit;
    std::string machine;
    /// The location of a source, or a file or a folder as runs name theirs.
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
/// Removes the runs, and notes that they were forgotten. Refresh the store afterwards.
void forgetRuns(Store &store, std::span<const StoredRun> runs);

} // namespace benchtrail
