#include "importers/ResultList.h"

#include "model/base/Text.h"

#include <algorithm>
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
    const std::size_t hash =
        std::hash<std::string_view>()(benchmark) * 31 + std::hash<std::string>()(name);
    const auto [first, last] = m_indices.equal_range(hash);
    auto entry = std::find_if(first, last, [&](const auto &candidate) {
        const Result &known = m_results[candidate.second];
        return known.benchmark == benchmark && known.metric == name && known.unit == base;
    });
    if (entry == last) {
        entry = m_indices.emplace(hash, m_results.size());
        m_results.push_back({std::string(benchmark), name, base, impliedBetter(name, base),
                             impliedKind(name, base)});
    }
    Result &result = m_results[entry->second];
    result.samples.add({.status = status, .failureCount = status == Status::Failed ? 1U : 0U});
    return result;
}

std::vector<Result> ResultList::take()
{
    m_indices.clear();
    return std::exchange(m_results, {});
}

std::optional<Status> parseStatus(std::string_view word)
{
    const std::string lower = lowerCase(trimmed(word));
    const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, lower) > 0;
    };
    if (isOneOf({"ok", "pass", "passed", "success"}))
        return Status::Ok;
    if (isOneOf({"fail", "failed", "failure", "error", "crash", "crashed", "timeout"}))
        return Status::Failed;
    return isOneOf({"skip", "skipped"}) ? std::optional(Status::Skipped) : std::nullopt;
}

std::optional<int> parsePullRequest(std::string_view text)
{
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    if (text.empty() || text.size() > 9 || !std::ranges::all_of(text, isDigit))
        return std::nullopt;
    return std::stoi(std::string(text));
}

std::vector<Run> runOf(ResultList &results, Run run)
{
    std::vector<Run> runs;
    run.results = results.take();
    if (!run.results.empty())
        runs.push_back(std::move(run));
    return runs;
}

void suggestBetter(Result &result, Better stated)
{
    if (result.better == Better::None)
        result.better = stated;
}

} // namespace benchtrail
