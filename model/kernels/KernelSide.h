#pragma once

#include "model/kernels/Explanation.h"

#include <set>

namespace benchtrail {

/// A set of kernels, and where it was found. A name is empty if it is unknown.
struct PlacedKernels
{
    /// The kernels belong to this benchmark and to all below it: `sdxl` covers `sdxl/unet`.
    std::string benchmark;
    std::string machine;
    std::string commit;
    std::shared_ptr<const KernelSet> set;
    /// For a binary that names no benchmark: the benchmarks of its run. They tell the binaries of
    /// different suites apart.
    std::set<std::string> suite;

    /// Whether these kernels belong to the benchmark.
    bool covers(const std::string &name) const;
};

/// All the kernels of one side of a comparison.
using KernelSide = std::vector<PlacedKernels>;

/// Whether kernels that are attached under a name belong to a benchmark.
bool coversBenchmark(std::string_view attachedName, std::string_view benchmark);

/// Adds the kernels of another file of the same build or run.
void appendKernels(KernelSet &set, const KernelSet &more);

/// Combines the kernels of one commit's runs, which are given oldest first. Where several runs have
/// one benchmark and machine, their profiles are averaged, and a binary replaces any earlier one
/// with which it shares a kernel.
KernelSide pooledKernels(const KernelSide &ofRuns);

/// An explanation for each set of the head that has a counterpart in the base.
std::vector<Explanation> explainSides(const KernelSide &base, const KernelSide &head);

/// Returns the sets of the head that have no counterpart in the base, each once.
KernelSide withoutCounterpart(const KernelSide &base, const KernelSide &head);

} // namespace benchtrail
