#include "app/workflows/collect/FormerMachines.h"

#include "collectors/suites/Workplace.h"
#include "model/store/Catalog.h"
#include "model/store/Runs.h"

#include <algorithm>

namespace benchtrail {

namespace {

/// Puts the target in the place of NAME in …/NAME@PCI. Empty for any other machine.
std::string withTargetForName(const std::string &machine, const std::string &target)
{
    const std::size_t at = machine.find('@');
    const std::size_t separator = machine.find_last_of("/:", at);
    if (at == std::string::npos || separator == std::string::npos || target.empty())
        return {};
    return machine.substr(0, separator + 1) + slugOf(target) + machine.substr(at);
}

std::string cpuThatContinued(Store &store, const Catalog &catalog)
{
    for (const CommitId commit : catalog.coverage.at("cpu")) {
        if (const std::vector<std::string> cpus = loadTagValues(store, commit, "cpu", targetCpuTag);
            !cpus.empty())
            return cpus.front();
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
        } else if (machine == "cpu" && series.key.metric == metrics::size) {
            m_benchmarksSizedOnCpu.insert(series.key.benchmark);
        }
    }
    if (!m_benchmarksSizedOnCpu.empty() && catalog.coverage.contains("cpu"))
        m_cpu = cpuThatContinued(store, catalog);
}

std::string FormerMachines::machineFor(const Run &run) const
{
    if (const auto former = m_gpus.find(run.machine); former != m_gpus.end())
        return former->second;
    const auto cpu = run.tags.find(targetCpuTag);
    const bool continuesCpu = cpu != run.tags.end() && (m_cpu.empty() || m_cpu == cpu->second)
                              && m_benchmarksSizedOnCpu.contains(run.results.front().benchmark);
    return continuesCpu ? "cpu" : run.machine;
}

} // namespace benchtrail
