#pragma once

#include "model/kernels/KernelSide.h"
#include "model/results/Commit.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace benchtrail {

struct KernelsOfRun
{
    RunId run{};
    AttachedKernels kernels;
};

/// Attaches kernels to runs in one transaction. Each set replaces the run's earlier set of the same
/// origin (binary or profile) for that benchmark.
void attachKernels(Store &store, std::span<const KernelsOfRun> all);

bool hasKernels(Store &store);

/// Reads stored kernels. Equal sets share one object for as long as it is in use. The constructor's
/// arguments must outlive the reader.
class KernelReader
{
public:
    KernelReader(Store &store, const Rules &rules) : m_store(store), m_rules(rules) {}

    using Filter = std::function<bool(const std::string &benchmark, const std::string &machine)>;
    /// Returns the kernels at a commit. A run whose pin contradicts the commit's comes from another
    /// build, and is left out.
    KernelSide at(const Commit &commit, const Filter &isWanted = {});

private:
    Store &m_store;
    const Rules &m_rules;
    /// Keyed by digest, because the id of a set is reused after `forget` has deleted it.
    std::map<std::string, std::weak_ptr<const KernelSet>> m_sets;
};

} // namespace benchtrail
