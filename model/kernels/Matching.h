#pragma once

#include "model/results/Kernel.h"

namespace benchtrail {

/// One kernel in two builds. A side that lacks it is null.
struct KernelPair
{
    const Kernel *base = nullptr;
    const Kernel *head = nullptr;
    /// Set if this kernel was split off from a shared kernel or merged into one. The shared kernel
    /// is on the side that lacks this one.
    const Kernel *sharedKernel = nullptr;
    /// For a removed IREE kernel: the head's kernel that runs just before its place, and so may
    /// have taken over its work.
    const Kernel *neighbour = nullptr;
    /// The other side has no kernels at all for this kernel's target.
    bool isOfLoneTarget = false;
};

/// Puts each kernel of both sets into exactly one pair. Only kernels of the same target are
/// matched, and a kernel with a doubtful match is left alone in its pair. The pairs point into the
/// sets.
std::vector<KernelPair> matchKernels(const KernelSet &base, const KernelSet &head);

/// Whether the sets have a target in common, so that some of their kernels could be matched.
bool sharesTarget(const KernelSet &one, const KernelSet &other);

} // namespace benchtrail
