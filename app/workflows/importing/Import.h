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
    /// Baselines that were measured in the same job as these results.
    std::vector<LabelledFile> baselines;
    /// A sync skips unchanged files, and does not treat finding nothing new as an error.
    bool isSync = false;
    /// If false, a URL is read from its local mirror without fetching.
    bool mayFetch = true;
    /// If set, only this many of the last files or commits of each folder or branch are read.
    std::optional<std::size_t> sampleSize;
    /// A file that lists the commits of the main line, used in place of a source repository.
    std::filesystem::path mainCommits;
    /// If not null, records how the columns of tables were interpreted.
    ColumnLog *columnLog = nullptr;
    /// Binaries and profiles to attach. All results must then come from one build.
    std::vector<KernelFile> kernels;
    /// Suppresses the warning that no measured commit is on the main line, which otherwise suggests
    /// a wrong source repository.
    bool mayBeOffMain = false;
};

struct ImportSummary
{
    std::size_t runsAdded = 0;
    std::size_t runsKnown = 0;
    std::size_t decisionsAdded = 0;
    /// The number of files that gave no runs, including the damaged ones.
    std::size_t filesSkipped = 0;
    std::size_t filesDamaged = 0;
    /// True if ImportRequest::sampleSize left some files or commits unread.
    bool isPartial = false;
    std::vector<std::string> warnings;
    /// One message for each source that could not be read. The other sources were imported.
    std::vector<std::string> errors;
    // The remaining fields describe the whole database after the import.
    Order order = Order::File;
    std::vector<MachineSummary> machines;
};

/// Stores the new runs and updates the findings. If an import is cancelled or killed, repeating it
/// gives the same database as an uninterrupted import.
ImportSummary importResults(const Project &project, const ImportRequest &request,
                            Progress &progress);

} // namespace benchtrail
