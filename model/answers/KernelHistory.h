#pragma once

#include "model/kernels/Explanation.h"
#include "model/results/Commit.h"

namespace benchtrail {

/// Identifies a stored kernel at one commit.
struct KernelAddress
{
    std::string commit;
    std::string benchmark;
    std::string machine;
    KernelOrigin origin = KernelOrigin::Binary;
    std::string symbol;
    std::string target;

    bool operator==(const KernelAddress &) const = default;
};

struct KernelStep
{
    Commit commit;
    /// Empty if the kernel was removed at this commit.
    std::optional<Kernel> kernel;
    /// What changed since the previous commit that has kernels. Empty for the oldest commit read.
    std::vector<Reason> reasons;
};

/// The history of one kernel, followed across renames.
struct KernelHistory
{
    KernelAddress address;
    /// The commits at which it changed, oldest first.
    std::vector<KernelStep> steps;
};

} // namespace benchtrail
