#pragma once

#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/kernels/KernelFile.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/ResultSource.h"
#include "model/results/Timeline.h"
#include "model/store/Tallies.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

class ColumnLog;

struct ImportRequest
{
    std::vector<ResultSource> sources;
    std::filesystem::path sourceRepository;
    /// Baselines that the job of these results measured too.
    std::vector<LabelledFile> baselines;
    /// Passes over the files that have not changed, and is content with nothing new.
    bool isSync = false;
    /// Whether a URL is fetched, or read from its mirror as that stands.
    bool mayFetch = true;
    /// Of each folder or branch, at most the newest so many files or commits are read.
    std::optional<std::size_t> sampleSize;
    /// A list of the commits of the main line, in place of the source repository.
    std::filesystem::path mainCommits;
    /// Is told how the columns of tables are read. It may be null.
    ColumnLog *columnLog = nullptr;
    /// Of the one build that all the results are of.
    std::vector<KernelFile> kernels;
    /// It is no sign of a wrong repository if the database then has nothing on the main line.
    bool mayBeOffMain = false;
};

struct ImportSummary
{
    std::size_t runsAdded = 0;
    std::size_t runsKnown = 0;
    std::size_t decisionsAdded = 0;
    /// Files that gave no runs, the damaged ones among them.
    std::size_t filesSkipped = 0;
    std::size_t filesDamaged = 0;
    /// The sample left something out.
    bool isPartial = false;
    std::vector<std::string> warnings;
    /// The sources that could not be read at all. The others were imported.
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
