#include "model/verdicts/BaselineConditions.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// The values that a side recorded for its conditions, by machine and tag.
using StatedValues = std::map<std::pair<std::string, std::string>, std::set<std::string>>;

StatedValues conditionsOf(const Snapshot &side)
{
    StatedValues values;
    for (const auto &[key, measurement] : side) {
        for (const auto &[tag, value] : measurement.conditions)
            values[{key.machine, tag}].insert(value);
        if (const Variant &variant = measurement.series.variant;
            variant.kind == VariantKind::Environment)
            values[{key.machine, "environment"}].insert(variant.name);
    }
    return values;
}

bool isDirty(const StatedValues &values)
{
    return std::ranges::any_of(values,
                               [](const auto &entry) { return entry.first.second == tags::dirty; });
}

} // namespace

void remarkOnConditions(Baseline &baseline, const Snapshot &base, const Snapshot &head)
{
    if (base.empty())
        return;
    const StatedValues before = conditionsOf(base);
    const StatedValues after = conditionsOf(head);
    std::map<std::string, remarks::ConditionsDiffer> differences;
    for (const auto &[place, values] : after) {
        const auto earlier = before.find(place);
        if (earlier == before.end() || std::ranges::includes(earlier->second, values))
            continue;
        remarks::ConditionsDiffer &difference = differences[place.second];
        difference.tag = place.second;
        difference.base.insert(earlier->second.begin(), earlier->second.end());
        difference.head.insert(values.begin(), values.end());
    }
    for (auto &[tag, difference] : differences)
        baseline.remarks.emplace_back(std::move(difference));
    if (isDirty(before))
        baseline.remarks.emplace_back(remarks::Uncommitted{false});
    if (isDirty(after))
        baseline.remarks.emplace_back(remarks::Uncommitted{true});
}

} // namespace benchtrail
