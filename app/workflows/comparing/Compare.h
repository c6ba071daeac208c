#pragma once

#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/kernels/KernelFile.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/verdicts/Across.h"
#include "model/verdicts/Comparison.h"

#include <set>

namespace benchtrail {

struct CompareRequest
{
    /// Each side is a revision, a result file or a result folder. The base may be empty.
    std::string base;
    std::string head;
    /// The source repository named with --source, if any.
    std::filesystem::path source;
    /// Applies to the sides that are files. Its commit applies only to the head.
    Mapping mapping;
    /// If no baseline of any kind is requested, the head is compared with main.
    std::vector<Against> against;
    /// Baselines measured in the head's own job. A file labelled "main" or "tag" replaces that
    /// baseline.
    std::vector<LabelledFile> baseFiles;
    /// Golden files from the command line, which replace those in the config.
    std::vector<std::string> goldens;
    std::vector<KernelFile> kernels;
    /// These replace the stored kernels of every baseline.
    std::vector<KernelFile> baseKernels;
    /// If set, two machines or two values of a parameter are compared within the head.
    std::optional<Across> across;
    /// For two releases, also find the commits at which each series moved.
    bool wantsReleaseNotes = false;
    /// The branch that the head will be merged into. Empty for the main line.
    std::string targetBranch;
    /// If not empty, a stored head is restricted to these machines, which one CI job measured.
    std::set<std::string> jobMachines;
    /// True if that job gathered the results of a whole matrix, so that a machine without results
    /// is reported as missing.
    bool isWholeMatrix = false;
};

/// Opens the database only if a side needs it, and stores no results.
Report compareResults(const Project &project, const CompareRequest &request, Warnings &warnings,
                      Progress &progress);

} // namespace benchtrail
