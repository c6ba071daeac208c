#pragma once

#include "app/workflows/kernels/KernelFile.h"
#include "model/base/Warnings.h"
#include "model/kernels/KernelSide.h"
#include "model/results/Run.h"
#include "model/store/Store.h"
#include "model/verdicts/Comparison.h"

#include <set>

namespace benchtrail {

/// The facts of a run that decide which kernels are attached to it.
struct RunForKernels
{
    RunForKernels(const Run &run, const Rules &rules);

    std::string commit;
    std::set<std::string> benchmarks;
};

/// Holds the kernels of the files named with --kernels or --base-kernels, and attaches them to the
/// results that they belong to.
class KernelAttachments
{
public:
    /// Reads the files, and throws InputError for one that cannot be read.
    KernelAttachments(std::span<const KernelFile> files, const Rules &rules, Warnings &warnings);

    bool empty() const { return m_sets.empty(); }

    // store() and addTo() throw InputError if a file is given for a benchmark that the results
    // lack.

    /// Stores the kernels with the runs. It also throws if those runs are from several commits,
    /// because a binary belongs to one build.
    void store(Store &store, const std::map<RunId, RunForKernels> &runs) const;
    /// Adds the kernels to one side of a comparison, replacing those that it has for the same
    /// benchmark.
    void addTo(KernelSide &side, const Snapshot &results) const;

private:
    /// Returns the sets. If none names a benchmark and the results have only one, they are given
    /// that benchmark's name.
    std::vector<AttachedKernels> namedFor(const std::set<std::string> &benchmarks) const;

    std::vector<AttachedKernels> m_sets;
};

} // namespace benchtrail
