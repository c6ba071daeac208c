#include "importers/ResultList.h"

#include "model/Text.h"

#include <fmt/format.h>

#include <utility>

namespace benchtrail {

Result &ResultList::add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                        double value)
{
    Result &result = add(benchmark, metric, unit, Status::Ok);
    result.samples.values.push_back(unit.toBase(value));
    return result;
}

Result &ResultList::add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                        Status status)
{
    benchmark = trimmed(benchmark);
    const std::string name = metric.empty() ? metricOfUnit(unit.base) : std::string(metric);
    const std::string base =
        unit.base.empty() && name == metrics::dispatches ? units::count : unit.base;
    const auto [entry, isNew] = m_indexByName.try_emplace(
        fmt::format("{1}{0}{2}{0}{3}", '\0', benchmark, name, base), m_results.size());
    if (isNew)
        m_results.push_back({std::string(benchmark), name, base, impliedBetter(name, base),
                             impliedKind(name, base)});
    Result &result = m_results[entry->second];
    result.samples.add({.status = status, .failureCount = status == Status::Failed ? 1U : 0U});
    return result;
}

std::vector<Result> ResultList::take()
{
    m_indexByName.clear();
    return std::exchange(m_results, {});
}

void suggestBetter(Result &result, Better stated)
{
    if (result.better == Better::None)
        result.better = stated;
}

} // namespace benchtrail
