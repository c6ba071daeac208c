#pragma once

#include "model/kernels/Matching.h"

namespace benchtrail {

using KernelList = std::vector<const Kernel *>;

/// Kernels of one target that are in no pair yet.
struct Unmatched
{
    KernelList base;
    KernelList head;
};

// Each matcher removes the kernels that it handles from `left`, and appends them to `pairs`.

/// Matches IREE's kernels, whose numbers shift and whose operations are renamed between builds.
void matchDispatches(Unmatched &left, std::vector<KernelPair> &pairs);
/// Matches all other kernels: by whole name, then by names that differ only in template arguments.
void matchFunctions(Unmatched &left, std::vector<KernelPair> &pairs);

} // namespace benchtrail
