#include "model/results/Golden.h"

#include "model/base/Text.h"
#include "model/results/Model.h"

#include <algorithm>
#include <numeric>

namespace benchtrail {

double Golden::toleranceFor(const Series &series) const
{
    const bool isSize = series.unit == units::bytes;
    return tolerance.value_or(series.kind == Kind::Noisy ? 0.1 : isSize ? 0.01 : 0);
}

std::optional<double> Golden::valueOf(const Samples &samples) const
{
    if (samples.lastRetry)
        return samples.lastRetry->value;
    if (samples.values.empty())
        return std::nullopt;
    if (statistic == Statistic::Mean)
        return std::accumulate(samples.values.begin(), samples.values.end(), 0.0)
               / static_cast<double>(samples.values.size());
    return statistic == Statistic::Minimum ? samples.point().minimum : samples.point().value;
}

void Goldens::add(Golden golden)
{
    std::pair name(golden.key.benchmark, golden.key.metric);
    m_byName.emplace(std::move(name), std::move(golden));
}

const Golden *Goldens::find(const Series &series) const
{
    const Golden *best = nullptr;
    const auto [first, last] = m_byName.equal_range({series.key.benchmark, series.key.metric});
    for (auto entry = first; entry != last; ++entry) {
        const Golden &golden = entry->second;
        if (golden.key.machine == series.key.machine)
            return &golden;
        if (coversMachine(golden.key.machine, series)
            && (!best || contains(best->key.machine, "*") || isTarget(best->key.machine)))
            best = best && contains(golden.key.machine, "*") ? best : &golden;
    }
    return best;
}

std::vector<const Golden *> Goldens::all() const
{
    std::vector<const Golden *> goldens;
    goldens.reserve(m_byName.size());
    for (const auto &[name, golden] : m_byName)
        goldens.push_back(&golden);
    return goldens;
}

bool coversMachine(std::string_view goldenMachine, const Series &series)
{
    const std::string &machine = series.key.machine;
    if (matchesGlob(goldenMachine, machine))
        return true;
    const std::string target = series.target.empty() ? targetOfCard(machine) : series.target;
    if (isTarget(goldenMachine))
        return goldenMachine == target;
    return !target.empty() && targetOfCard(goldenMachine) == target
           && contains(lowerCase(machine), goldenMachine);
}

} // namespace benchtrail
