#pragma once

#include "model/base/Warnings.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

struct RunName
{
    RunId id{};
    /// Identifies the run. It is the same in every database that has the run, whether that database
    /// knows the commit by a short or a long hash.
    std::string digest;
    std::string machine;
};

/// Returns the names of all runs, in the order in which they were stored.
std::vector<RunName> loadRunNames(Store &store);
/// Loads a whole run with its original names (before aliases), so that storing it in another
/// database gives the same run.
Run loadRun(Store &store, RunId id);
Tags loadRunTags(Store &store, RunId run);
/// The values that the runs of a machine at a commit have for a tag.
std::vector<std::string> loadTagValues(Store &store, CommitId commit, const std::string &machine,
                                       const std::string &key);
/// Returns the highest run id. Runs added later have higher ids, except that a correction reuses
/// the id of the run it replaces.
RunId lastRunId(Store &store);

/// Warns of each run with an id above `after` whose pin contradicts the pin at its commit.
void warnOfContradictedPins(Store &store, RunId after, Warnings &warnings);

} // namespace benchtrail
