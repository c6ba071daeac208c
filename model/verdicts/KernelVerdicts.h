#pragma once

#include "model/kernels/KernelSide.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Adds to `comparison` the explanations of what changed in the kernels. If the rows are themselves
/// the kernels of a profile, also judges their total time, and ranks the rows by how much they
/// change it.
void addKernels(Comparison &comparison, const KernelSide &base, const KernelSide &head);

/// Returns the explanations worth showing under "Why": those with a kernel that got worse, and
/// those that belong to a row that moved.
std::vector<const Explanation *> explanationsOfNews(const Comparison &comparison);

/// How much `--fail-on kernels` was able to check.
struct GateCoverage
{
    bool hasChecked = false;
    /// The benchmarks and targets whose kernels only the head has.
    std::set<std::pair<std::string, std::string>> unchecked;
};

/// Whether the kernel's scratch size or matrix instruction count is known, as that gate requires.
bool canBeGated(const Kernel &kernel);
GateCoverage gateCoverageOf(const Comparison &comparison);

} // namespace benchtrail
