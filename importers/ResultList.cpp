#include "importers/ResultList.h"

#include "model/base/Text.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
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
    if (metric.empty())
        return add(benchmark, metricOfUnit(unit.base), unit, status);
    const bool isCount = unit.base.empty() && metric == metrics::dispatches;
    Result &result =
        resultOf(trimmed(benchmark), metric, isCount ? units::count : std::string_view(unit.base));
    result.samples.status = std::min(result.samples.status, status);
    result.samples.failureCount += status == Status::Failed ? 1 : 0;
    return result;
}

Result &ResultList::resultOf(std::string_view benchmark, std::string_view metric,
                             std::string_view unit)
{
    growIndex(m_results.size() + 1);
    const auto hash = static_cast<std::uint32_t>(XXH3_64bits(benchmark.data(), benchmark.size())
                                                 + 31 * XXH3_64bits(metric.data(), metric.size()));
    const std::size_t mask = m_index.size() - 1;
    std::size_t place = hash & mask;
    for (; m_index[place].number != 0; place = (place + 1) & mask) {
        Result &known = m_results[m_index[place].number - 1];
        if (m_index[place].hash == hash && known.benchmark == benchmark && known.metric == metric
            && known.unit == unit)
            return known;
    }
    m_results.push_back({std::string(benchmark), std::string(metric), std::string(unit),
                         impliedBetter(metric, unit), impliedKind(metric, unit)});
    if (m_family)
        m_results.back().family = m_family;
    m_index[place] = {hash, static_cast<std::uint32_t>(m_results.size())};
    return m_results.back();
}

void ResultList::growIndex(std::size_t count)
{
    if (2 * count <= m_index.size())
        return;
    std::vector<Slot> index(std::bit_ceil(2 * count));
    const std::size_t mask = index.size() - 1;
    for (const Slot &slot : m_index) {
        if (slot.number == 0)
            continue;
        std::size_t place = slot.hash & mask;
        while (index[place].number != 0)
            place = (place + 1) & mask;
        index[place] = slot;
    }
    m_index = std::move(index);
}

void ResultList::reserve(std::size_t count)
{
    m_results.reserve(count);
    growIndex(count);
}

std::vector<Result> ResultList::take()
{
    m_index.clear();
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
