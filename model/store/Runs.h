#pragma once

#include "model/base/Warnings.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

struct RunName
{
    RunId id{};
    /// The same in every database that has the run, whatever form of its commit's hash that knows.
    std::string digest;
    std::string machine;
};

/// In the order in which they were stored.
std::vector<RunName> loadRunNames(Store &store);
/// Whole, under the names that it came with, so that storing it elsewhere gives the same run.
Run loadRun(Store &store, RunId id);
Tags loadRunTags(Store &store, RunId run);
/// The values that the runs of a machine at a commit have for a tag.
std::vector<std::string> loadTagValues(Store &store, CommitId commit, const std::string &machine,
                                       const std::string &key);
/// Every run that is added later has a higher id.
RunId lastRunId(Store &store);

/// Names the runs after that one which contradict the pin at their commit.
void warnOfContradictedPins(Store &store, RunId after, Warnings &warnings);

} // namespace benchtrail
