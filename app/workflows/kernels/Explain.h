#pragma once

#include "model/answers/KernelHistory.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/kernels/KernelSide.h"

namespace benchtrail {

/// Each field is a glob. `benchmark` and `machine` apply only to stored kernels.
struct KernelFilter
{
    std::string benchmark = "*";
    std::string machine = "*";
    std::string target = "*";
};

// A side is a file, a folder or a revision. The database is opened only for a revision. If a
// function below finds no kernels, it throws an InputError that says what to do.

KernelSide listKernels(const Project &project, const std::string &side, const KernelFilter &filter,
                       Warnings &warnings, Progress &progress);

/// The explanations with the most important changes come first.
std::vector<Explanation> explainTwoSides(const Project &project, const std::string &base,
                                         const std::string &head, const KernelFilter &filter,
                                         Warnings &warnings, Progress &progress);
std::vector<Explanation> explainNamedIncident(const Project &project, const std::string &incident,
                                              const KernelFilter &filter, Progress &progress);

/// Returns the history of each of the revision's kernels whose name contains `name`, or matches it
/// as a glob.
std::vector<KernelHistory> followKernels(const Project &project, const std::string &revision,
                                         const std::string &name, const KernelFilter &filter,
                                         Warnings &warnings, Progress &progress);

} // namespace benchtrail
