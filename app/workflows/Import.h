#pragma once

#include "app/workflows/FileSnapshot.h"
#include "model/Progress.h"
#include "model/Timeline.h"
#include "model/config/Project.h"
#include "model/store/RunTable.h"

namespace benchtrail {

struct ImportRequest
{
    std::vector<std::filesystem::path> paths;
    /// If set, each path is a repository or bundle, and this is its results branch.
    std::string ref;
    std::filesystem::path source;
    Mapping mapping;
    /// Baselines that the job of these results measured too.
    std::vector<LabelledFile> baselines;
};

struct ImportSummary
{
    std::size_t runsAdded = 0;
    std::size_t runsKnown = 0;
    /// Files that gave no runs, the damaged ones among them.
    std::size_t filesSkipped = 0;
    std::size_t filesDamaged = 0;
    std::vector<std::string> warnings;
    /// The paths that could not be read at all. The others were imported.
    std::vector<std::string> errors;

    // These describe the database afterwards.
    Order order = Order::File;
    std::vector<MachineSummary> machines;
};

/// Stores what is new and updates the findings. If it is cancelled or killed, repeating it gives
/// the same database as if it had not been.
ImportSummary importResults(const Project &project, const ImportRequest &request,
                            Progress &progress);

} // namespace benchtrail
