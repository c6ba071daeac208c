#include "model/triage/FamilyPart.h"

#include "model/base/Text.h"
#include "model/results/ParameterValues.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

namespace benchtrail {

namespace {

constexpr std::size_t valuesNamed = 3;
/// At least this share of the members that meet the conditions must have changed. It is below 1
/// because noise hides the change in some members.
constexpr double leastShareHit = 0.75;

struct Condition
{
    std::string key;
    ParameterValues admitted;
    std::string text;

    bool admits(const Family &member) const
    {
        const Parameter *parameter = parameterOf(member, key);
        return parameter && admitted.contains(parameter->value);
    }
};

/// Returns the condition on one parameter that admits the values in `hit`. Its text is empty if it
/// would be a long list of values.
Condition conditionOn(const std::string &key, const ParameterValues &hit,
                      const ParameterValues &all)
{
    const std::string &low = *hit.begin();
    const std::string &high = *hit.rbegin();
    Condition condition{key, hit};
    if (areNumbers(all) && hit.size() > 1) {
        condition.admitted = ParameterValues(all.find(low), all.upper_bound(high));
        condition.text = isSameValue(high, *all.rbegin()) ? fmt::format("{} ≥ {}", key, low)
                         : isSameValue(low, *all.begin())
                             ? fmt::format("{} ≤ {}", key, high)
                             : fmt::format("{} ≤ {} ≤ {}", low, key, high);
    } else if (hit.size() <= valuesNamed) {
        condition.text = (low.size() > 1 && isLetter(low.front()) && lowerCase(low) != "true"
                                  && lowerCase(low) != "false"
                              ? ""
                              : key + " = ")
                         + joined({hit.begin(), hit.end()}, " or ");
    }
    return condition;
}

std::vector<Condition> conditionsOf(std::span<const Family> hit, std::span<const Family> spared)
{
    std::vector<Condition> conditions;
    for (const Parameter &candidate : hit.front().parameters) {
        const auto valuesOf = [&](std::span<const Family> members) {
            ParameterValues values;
            for (const Family &member : members) {
                const Parameter *parameter = parameterOf(member, candidate.key);
                values.insert(parameter ? parameter->value : "");
            }
            return values;
        };
        const ParameterValues ofHit = valuesOf(hit);
        ParameterValues all = valuesOf(spared);
        all.erase("");
        all.insert(ofHit.begin(), ofHit.end());
        if (Condition condition = conditionOn(candidate.key, ofHit, all);
            !condition.text.empty() && !ofHit.contains(""))
            conditions.push_back(std::move(condition));
    }
    return conditions;
}

} // namespace

std::string partOfFamily(std::span<const Family> hit, std::span<const Family> spared)
{
    if (hit.size() < 2 || spared.empty())
        return {};
    const std::vector<Condition> conditions = conditionsOf(hit, spared);
    std::vector<Family> left(spared.begin(), spared.end());
    const auto excludedBy = [&](const Condition &condition) {
        return std::ranges::count_if(
            left, [&](const Family &member) { return !condition.admits(member); });
    };
    // Greedily choose the condition that excludes the most remaining spared members, so that no
    // condition is redundant.
    std::map<std::pair<bool, const Condition *>, std::string> chosen;
    while (!conditions.empty()) {
        const Condition &best = *std::ranges::max_element(conditions, {}, excludedBy);
        if (std::erase_if(left, [&](const Family &member) { return !best.admits(member); }) == 0)
            break;
        chosen[{!areNumbers(best.admitted), &best}] = best.text;
    }
    if (static_cast<double>(hit.size())
        < leastShareHit * static_cast<double>(hit.size() + left.size()))
        return {};
    std::vector<std::string> texts;
    texts.reserve(chosen.size());
    for (const auto &[order, text] : chosen)
        texts.push_back(text);
    return joined(texts, ", ");
}

} // namespace benchtrail
