#include "importers/formats/IreeRuns.h"

#include "importers/formats/IreeNames.h"

namespace benchtrail {

Result &IreeRuns::add(std::string_view testName, std::string_view metric, std::string_view unit,
                      std::variant<double, Status> outcome)
{
    const IreeName name = parseIreeName(testName);
    Device &device = m_devices[name.machine];
    device.target = name.target;
    Result &result = std::visit(
        [&](auto value) -> Result & {
            return device.results.add(name.benchmark, metric, parseUnit(unit), value);
        },
        outcome);
    if (name.benchmark != testName)
        result.tags[tags::originalName] = testName;
    return result;
}

std::vector<Run> IreeRuns::take()
{
    std::vector<Run> runs;
    runs.reserve(m_devices.size());
    for (auto &[machine, device] : m_devices)
        runs.push_back(
            {.machine = machine, .target = device.target, .results = device.results.take()});
    return runs;
}

} // namespace benchtrail
