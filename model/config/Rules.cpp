#include "model/config/Rules.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace benchtrail {
namespace {

bool matches(const Rule &rule, const SeriesKey &key)
{
    return matchesGlob(rule.benchmark, key.benchmark) && matchesGlob(rule.metric, key.metric)
           && matchesGlob(rule.machine, key.machine);
}

} // namespace

void RuleList::push_back(Rule rule)
{
    const Rule &added = m_rules.emplace_back(std::move(rule));
    m_index.add({added.benchmark, added.metric, added.machine}, m_rules.size() - 1);
}

std::vector<const Rule *> RuleList::matching(const SeriesKey &key) const
{
    std::vector<const Rule *> found;
    for (const std::size_t id : m_index.candidatesFor({key.benchmark, key.metric, key.machine})) {
        if (matches(m_rules[id], key))
            found.push_back(&m_rules[id]);
    }
    return found;
}

bool Thresholds::exceededBy(double before, double after, double fallback) const
{
    // The margin makes a change of exactly the threshold count, despite rounding in unit
    // conversions.
    const double distance = std::abs(after - before) * (1 + 1e-9);
    const double fraction = relative.value_or(absolute ? 0 : fallback);
    return distance > 0 && distance >= fraction * std::abs(before)
           && distance >= absolute.value_or(0);
}

const std::string &Rules::presentName(const std::string &benchmark) const
{
    const auto alias = aliases.find(benchmark);
    return alias == aliases.end() ? benchmark : alias->second;
}

Thresholds Rules::thresholdsFor(const Series &series) const
{
    Thresholds thresholds;
    for (const Rule *rule : list.matching(series.key)) {
        if (rule->relative)
            thresholds.relative = rule->relative;
        const bool isUnitless = series.unit.empty() || series.unit == units::count;
        // An absolute threshold needs the series' unit: "0.5 ms" says nothing about a benchmark's
        // size.
        if (rule->absolute
            && (rule->absolute->unit == series.unit
                || (rule->absolute->unit.empty() && isUnitless)))
            thresholds.absolute = rule->absolute->value;
    }
    return thresholds;
}

void Rules::applyTo(Series &series) const
{
    for (const Rule *rule : list.matching(series.key)) {
        series.better = rule->better.value_or(series.better);
        series.kind = rule->kind.value_or(series.kind);
        series.isMuted = rule->mute.value_or(series.isMuted);
    }
    if (series.isMuted)
        series.better = Better::None;
}

std::vector<std::string> Rules::describeUnused(std::span<const Series> series) const
{
    std::unordered_set<const Rule *> used;
    for (const Series &one : series) {
        if (used.size() == list.size())
            break;
        for (const Rule *rule : list.matching(one.key))
            used.insert(rule);
    }
    std::vector<std::string> messages;
    for (const Rule &rule : list) {
        if (!rule.place.empty() && !used.contains(&rule))
            messages.push_back(rule.place + ": this rule matches no series.");
    }
    return messages;
}

std::string Rules::cacheKey() const
{
    std::string key;
    for (const Rule &rule : list) {
        const Quantity absolute = rule.absolute.value_or(Quantity{-1});
        key += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", rule.benchmark, rule.metric,
                           rule.machine, rule.relative.value_or(-1), absolute.value, absolute.unit,
                           rule.better ? nameOf(*rule.better) : "",
                           rule.kind ? nameOf(*rule.kind) : "", rule.mute ? int{*rule.mute} : -1);
    }
    for (const auto &[former, present] : aliases)
        key += fmt::format("alias\t{}\t{}\n", former, present);
    for (const auto &[tag, path] : pins)
        key += fmt::format("pin\t{}\t{}\n", tag, path);
    return key;
}

} // namespace benchtrail
