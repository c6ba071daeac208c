#include "model/results/Golden.h"

#include "model/base/Text.h"
#include "model/results/Model.h"

#include <algorithm>
#include <numeric>

namespace benchtrail {
namespace {

/// True for a machine such as gfx942, or local/HOST/gfx942 where `collect --compile-only` stores.
bool namesOnlyTarget(std::string_view machine)
{
    return isTarget(machine.substr(machine.rfind('/') + 1));
}

} // namespace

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

std::vector<const Golden *> Goldens::covering(const Series &series) const
{
    std::vector<const Golden *> found;
    const auto addNamed = [&](const SeriesKey &key) {
        for (auto [entry, last] = m_byName.equal_range({key.benchmark, key.metric}); entry != last;
             ++entry) {
            const Golden &golden = entry->second;
            if (coversSuite(golden.suite, series) && coversMachine(golden.key.machine, series))
                found.push_back(&golden);
        }
    };
    addNamed(series.key);
    std::ranges::for_each(series.formerKeys, addNamed);
    // A name may start with the golden's suite, for example when --benchmark added it as a prefix.
    const std::string &name = series.key.benchmark;
    const std::size_t slash = name.find('/');
    for (auto [entry, last] = m_byName.equal_range({name.substr(slash + 1), series.key.metric});
         found.empty() && slash != std::string::npos && entry != last; ++entry) {
        const Golden &golden = entry->second;
        if (!golden.suite.empty() && golden.suite == name.substr(0, slash)
            && coversMachine(golden.key.machine, series))
            found.push_back(&golden);
    }
    return found;
}

const Golden *Goldens::find(const Series &series) const
{
    const bool isOnTarget = namesOnlyTarget(series.key.machine);
    const auto exactness = [&](const Golden *golden) {
        const std::string &machine = golden->key.machine;
        const int rank = machine == series.key.machine ? 3
                         : contains(machine, "*")      ? 0
                         : isTarget(machine)           ? 1
                                                       : 2;
        // The series may have been compiled for any card of its target, so the highest golden is
        // used.
        return std::pair(rank, rank == 2 && isOnTarget ? golden->value.value : 0);
    };
    const std::vector<const Golden *> candidates = covering(series);
    return candidates.empty() ? nullptr : *std::ranges::max_element(candidates, {}, exactness);
}

SeriesKey Goldens::nameOf(const Golden &golden) const
{
    SeriesKey name = golden.key;
    const auto isOfOtherSuite = [&](const Golden *other) {
        return !other->suite.empty() && other->suite != golden.suite;
    };
    if (!golden.suite.empty() && std::ranges::any_of(covering({.key = name}), isOfOtherSuite))
        name.benchmark = golden.suite + "/" + name.benchmark;
    return name;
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
    const std::string target = !series.target.empty() ? series.target
                               : isTarget(machine)    ? machine
                                                      : targetOfCard(machine);
    if (isTarget(goldenMachine))
        return goldenMachine == target;
    const bool isCompiled = namesOnlyTarget(machine) && series.key.metric != metrics::latency;
    return !target.empty() && targetOfCard(goldenMachine) == target
           && (isCompiled || contains(lowerCase(machine), goldenMachine));
}

bool coversSuite(std::string_view goldenSuite, const Series &series)
{
    return goldenSuite.empty() || series.variant.kind != VariantKind::IreeSuite
           || series.variant.name == goldenSuite;
}

} // namespace benchtrail
