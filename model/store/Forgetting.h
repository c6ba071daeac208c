#pragma once

#include "model/results/ResultSource.h"
#include "model/results/Run.h"
#include "model/store/Database.h"
#include "model/store/PointCache.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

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

std::vector<StoredRun> findRuns(Database &database, const RunFilter &filter);

// These expect the caller's transaction.

/// Removes the runs and all that was derived from them, and notes that they were forgotten.
void forgetRuns(Database &database, std::span<const StoredRun> runs);
bool wasForgotten(Database &database, const Run &run);
/// Drops the notes of a source's runs; says whether there were any.
bool recallRunsOf(Database &database, SourceId source);
void stopFollowingLocation(Database &database, const std::string &location);

} // namespace benchtrail
