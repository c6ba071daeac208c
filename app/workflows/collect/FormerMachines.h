#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

#include <map>
#include <set>
#include <string>
#include <utility>

namespace benchtrail {

/// Keeps a series whole when the first release stored it under another machine name. If the
/// database has a history under one of these names, new runs are stored under that name too:
/// - local/HOST/CARD-NAME@PCI, with HIP's name for the card where there is now its target;
/// - local/HOST/cpu, for a command on a host whose GPU could not be found without HIP;
/// - cpu, for the size of the code for any kind of CPU.
class FormerMachines
{
public:
    FormerMachines(Store &store, const Rules &rules);

    /// The machine to store the run under. The run must have a result.
    std::string machineFor(const Run &run) const;

private:
    /// A history under a name that says only "cpu", and so could stand for several devices.
    struct CpuHistory
    {
        std::set<std::string> benchmarks;
        /// The first device that continued the history, which no other may then join. This is a
        /// kind of CPU or a GPU's PCI address, and empty while there is none.
        std::string heir;
    };

    /// True if the run belongs to that machine's history. `tag` names the run's device.
    bool continues(const Run &run, const std::string &machine, const std::string &tag) const;

    /// Each GPU's stored name, keyed by the name that it would get today.
    std::map<std::string, std::string> m_gpus;
    /// Today's name of a GPU, and a benchmark that has a history on that GPU.
    std::set<std::pair<std::string, std::string>> m_benchmarksOnGpus;
    std::map<std::string, CpuHistory> m_cpus;
};

} // namespace benchtrail
