#include "app/workflows/collect/FormerMachines.h"

#include "collectors/suites/Workplace.h"
#include "model/base/Text.h"
#include "model/store/Catalog.h"
#include "model/store/Runs.h"

#include <algorithm>

namespace benchtrail {

namespace {

/// Turns …/NAME@PCI into …/TARGET@PCI. Empty for any other machine.
std::string withTargetForName(const std::string &machine, const std::string &target)
{
    const std::size_t at = machine.find('@');
    const std::size_t separator = machine.find_last_of("/:", at);
    if (at == std::string::npos || separator == std::string::npos || target.empty())
        return {};
    return machine.substr(0, separator + 1) + slugOf(target) + machine.substr(at);
}

/// Turns local/HOST/TARGET@PCI into local/HOST/cpu. Empty for any other machine.
std::string withCpuForGpu(const std::string &machine)
{
    const std::size_t at = machine.find('@');
    if (at == std::string::npos || !machine.starts_with("local/"))
        return {};
    return machine.substr(0, machine.rfind('/', at) + 1) + "cpu"
           + machine.substr(std::min(machine.find('/', at), machine.size()));
}

/// The tag's value in the first of the machine's commits that has the tag. Empty if none has it.
std::string firstTagValue(Store &store, const Catalog &catalog, const std::string &machine,
                          const std::string &tag)
{
    const auto commits = catalog.coverage.find(machine);
    if (commits == catalog.coverage.end())
        return {};
    for (const CommitId commit : commits->second) {
        if (const std::vector<std::string> values = loadTagValues(store, commit, machine, tag);
            !values.empty())
            return values.front();
    }
    return {};
}

} // namespace

FormerMachines::FormerMachines(Store &store, const Rules &rules)
{
    const Catalog catalog = loadCatalog(store, rules);
    const auto commitCount = [&](const std::string &machine) {
        return catalog.coverage.contains(machine) ? catalog.coverage.find(machine)->second.size()
                                                  : 0;
    };
    for (const Series &series : catalog.series) {
        const std::string &machine = series.key.machine;
        if (const std::string today = withTargetForName(machine, series.target); !today.empty()) {
            // HIP may have given one card several names. The longest history goes on.
            std::string &former = m_gpus.try_emplace(today, machine).first->second;
            former = commitCount(machine) > commitCount(former) ? machine : former;
            m_benchmarksOnGpus.emplace(today, series.key.benchmark);
        } else if (machine == "cpu" ? series.key.metric == metrics::size
                                    : matchesGlob("local/*/cpu*", machine)) {
            m_cpus[machine].benchmarks.insert(series.key.benchmark);
        }
    }
    for (auto &[machine, history] : m_cpus)
        history.heir =
            firstTagValue(store, catalog, machine, machine == "cpu" ? targetCpuTag : "pci");
}

bool FormerMachines::continues(const Run &run, const std::string &machine,
                               const std::string &tag) const
{
    const auto history = m_cpus.find(machine);
    const auto device = run.tags.find(tag);
    return history != m_cpus.end() && device != run.tags.end()
           && (history->second.heir.empty() || history->second.heir == device->second)
           && history->second.benchmarks.contains(run.results.front().benchmark);
}

std::string FormerMachines::machineFor(const Run &run) const
{
    // A GPU that was found without HIP has no driver tag.
    if (std::string ofHost = withCpuForGpu(run.machine);
        !run.tags.contains(tags::driver) && continues(run, ofHost, "pci")
        && !m_benchmarksOnGpus.contains(std::pair(run.machine, run.results.front().benchmark)))
        return ofHost;
    if (const auto former = m_gpus.find(run.machine); former != m_gpus.end())
        return former->second;
    return continues(run, "cpu", targetCpuTag) ? "cpu" : run.machine;
}

} // namespace benchtrail
