#include "model/results/LooseNames.h"

#include "model/base/Text.h"
#include "model/results/FormerReading.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

struct PlainName
{
    std::string stem;
    std::map<std::string, std::string> values;
    std::vector<std::string> keys;
};

/// Normalises a name's parameters, so that "Param: Size=64.000000" becomes size=64.
PlainName plainNameOf(const std::string &benchmark)
{
    Family family = splitKeyedParameters(withoutAddresses(benchmark));
    PlainName name{std::move(family.name)};
    for (const auto &[key, value] : family.parameters) {
        const std::optional<double> number = parseNumber(value);
        name.values[keyOf(std::string_view(key).substr(key.find(':') + 1))] =
            number ? fmt::format("{}", *number) : value;
    }
    for (const auto &[key, value] : name.values)
        name.keys.push_back(key);
    return name;
}

std::vector<std::string> valuesAt(const std::map<std::string, std::string> &values,
                                  const std::vector<std::string> &keys)
{
    std::vector<std::string> chosen;
    chosen.reserve(keys.size());
    for (const std::string &key : keys)
        chosen.push_back(values.at(key));
    return chosen;
}

} // namespace

void LooseNames::add(std::size_t number, const SeriesKey &key, const std::string &unit)
{
    PlainName name = plainNameOf(key.benchmark);
    Group &group = m_groups[{name.stem, key.metric, key.machine, unit}][name.keys];
    group.members.emplace_back(number, std::move(name.values));
    group.indices.clear();
}

std::vector<std::size_t> LooseNames::Group::agreeingWith(const Values &values, const Keys &shared)
{
    const auto [index, isNew] = indices.try_emplace(shared);
    if (isNew) {
        for (const auto &[number, own] : members)
            index->second.emplace(valuesAt(own, shared), number);
    }
    std::vector<std::size_t> numbers;
    for (auto [entry, last] = index->second.equal_range(valuesAt(values, shared)); entry != last;
         ++entry)
        numbers.push_back(entry->second);
    return numbers;
}

std::vector<std::size_t> LooseNames::matchesOf(const SeriesKey &key, const std::string &unit)
{
    const PlainName name = plainNameOf(key.benchmark);
    auto groups = m_groups.find({name.stem, key.metric, key.machine, unit});
    if (groups == m_groups.end())
        groups = m_groups.find({name.stem, presentMetric(key.metric, unit), key.machine, unit});
    if (groups == m_groups.end())
        return {};

    std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, std::vector<std::size_t>> byCloseness;
    for (auto &[keys, group] : groups->second) {
        Keys shared;
        std::ranges::set_intersection(keys, name.keys, std::back_inserter(shared));
        if (shared.empty() && !keys.empty() && !name.keys.empty())
            continue;
        for (const std::size_t number : group.agreeingWith(name.values, shared))
            byCloseness[{std::ssize(shared), -std::ssize(keys)}].push_back(number);
    }
    return byCloseness.empty() ? std::vector<std::size_t>() : byCloseness.rbegin()->second;
}

} // namespace benchtrail
