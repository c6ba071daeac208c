#include "importers/formats/IreeRuns.h"

#include "importers/formats/IreeNames.h"
#include "model/base/Text.h"

#include <cmath>

namespace benchtrail {

std::optional<double> numberInCell(const Json &cell)
{
    if (cell.is(JsonType::Null) || (cell.is(JsonType::String) && trimmed(cell.text()) == "N/A"))
        return std::nullopt;
    return cell.number();
}

void IreeRuns::add(std::string_view testName, std::string_view metric, std::string_view unit,
                   std::variant<double, Status> outcome, std::optional<double> golden,
                   std::optional<double> tolerance)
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
    const auto inBaseUnit = [&](double value) {
        return std::isfinite(value) ? std::optional(parseUnit(unit).toBase(value)) : std::nullopt;
    };
    const double *value = std::get_if<double>(&outcome);
    if (value || std::get<Status>(outcome) == Status::Failed)
        result.samples.lastRetry = {value ? inBaseUnit(*value) : std::nullopt,
                                    golden ? inBaseUnit(*golden) : std::nullopt, tolerance};
}

std::vector<Run> IreeRuns::take(const char *suite)
{
    std::vector<Run> runs;
    runs.reserve(m_devices.size());
    for (auto &[machine, device] : m_devices)
        runs.push_back({.machine = machine,
                        .target = device.target,
                        .results = device.results.take(),
                        .variant = {VariantKind::IreeSuite, suite}});
    return runs;
}

} // namespace benchtrail
