#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

#include <map>
#include <set>
#include <string>

namespace benchtrail {

/// The first release named a GPU's machine after HIP's name for the card, and stored the sizes of
/// all CPUs under cpu. Where a database has such a history, new runs go on under its name.
class FormerMachines
{
public:
    FormerMachines(Store &store, const Rules &rules);

    std::string machineFor(const Run &run) const;

private:
    /// By the name that each would get today.
    std::map<std::string, std::string> m_gpus;
    std::set<std::string> m_benchmarksSizedOnCpu;
    /// The first CPU that went on under the name cpu. No other may.
    std::string m_cpu;
};

} // namespace benchtrail
