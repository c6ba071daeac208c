#pragma once

#include "importers/kernels/ProfileBuilder.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Attaches a profile's kernels to its run, so that profiles can be compared by their total time.
inline std::vector<Run> withKernels(std::vector<Run> runs, ProfileBuilder &profile)
{
    auto set = std::make_shared<const KernelSet>(profile.take());
    if (runs.size() == 1 && !set->kernels.empty())
        runs.front().kernels.push_back({"", std::move(set)});
    return runs;
}

} // namespace benchtrail
