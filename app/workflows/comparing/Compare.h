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
    /// Each is a revision, or a result file or folder. The base may be empty.
    std::string base;
    std::string head;
    std::filesystem::path source;
    /// For the sides that are files. Its commit is that of the head.
    Mapping mapping;
    /// With no baseline of any kind asked for, this is main.
    std::vector<Against> against;
    /// Measured in the head's own job. One labelled main or tag stands in for that baseline.
    std::vector<LabelledFile> baseFiles;
    /// As given on the command line, in place of the config's.
    std::vector<std::string> goldens;
    std::vector<KernelFile> kernels;
    /// They take the place of the stored kernels of every baseline.
    std::vector<KernelFile> baseKernels;
    /// Both sides are then within the head.
    std::optional<Across> across;
    /// For two releases, also find the commits at which each series moved.
    bool wantsReleaseNotes = false;
    /// The branch that the head goes into. Empty for the main line.
    std::string targetBranch;
    /// For a stored head of which one CI job measured only these machines.
    std::set<std::string> jobMachines;
    /// That job gathered a whole matrix, so a machine that it lacks is missing.
    bool isWholeMatrix = false;
};

/// Opens the database only if a side needs it, and stores no results.
Report compareResults(const Project &project, const CompareRequest &request, Warnings &warnings,
                      Progress &progress);

} // namespace benchtrail
