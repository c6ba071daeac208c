#include "model/verdicts/Pairing.h"

#include "model/results/LooseNames.h"
#include "model/results/Units.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>
#include <utility>

namespace benchtrail {
namespace {

/// Returns the only series of a benchmark on a machine, if its metric is named after its unit.
/// Otherwise returns null.
const Measurement *soleSeries(const Snapshot &snapshot, const SeriesKey &key)
{
    const Measurement *sole = nullptr;
    for (auto entry = snapshot.lower_bound({key.benchmark, metrics::latency});
         entry != snapshot.end() && entry->first.benchmark == key.benchmark; ++entry) {
        if (entry->first.machine == key.machine && std::exchange(sole, &entry->second))
            return nullptr;
    }
    return sole && sole->series.key.metric == metricOfUnit(sole->series.unit) ? sole : nullptr;
}

const Measurement *counterpart(const Snapshot &base, const Snapshot &heads, const Measurement &head)
{
    const auto [first, last] = base.equal_range(head.series.key);
    const auto sameUnit = std::find_if(first, last, [&](const auto &entry) {
        return entry.second.series.unit == head.series.unit;
    });
    if (sameUnit != last)
        return &sameUnit->second;
    if (first != last)
        return &first->second;
    // If the metric is named after the unit, a change of unit also changes the metric's name.
    return soleSeries(heads, head.series.key) ? soleSeries(base, head.series.key) : nullptr;
}

using Measurements = std::vector<const Measurement *>;

bool areOfDifferentIreeSuites(const Variant &one, const Variant &other)
{
    return one.kind == VariantKind::IreeSuite && other.kind == one.kind && one != other;
}

class Pairing
{
public:
    Pairing(const Snapshot &base, const Snapshot &head) : m_base(base), m_head(head) {}

    std::vector<MeasurementPair> run()
    {
        for (const auto &[key, head] : m_head) {
            const Measurement *base = counterpart(m_base, m_head, head);
            if (base && !areOfDifferentIreeSuites(base->series.variant, head.series.variant))
                add({base, &head});
        }
        if (!unpaired(m_base).empty() && !unpaired(m_head).empty()) {
            pairByFormerKeys();
            pairAcrossSampling();
            for (const auto &[loose, exact] : looseMatches(m_base, m_head))
                add({loose, exact});
            for (const auto &[loose, exact] : looseMatches(m_head, m_base))
                add({exact, loose});
        }
        addUnpaired();
        return std::move(m_pairs);
    }

private:
    void add(const MeasurementPair &pair)
    {
        m_pairs.push_back(pair);
        m_paired.insert({pair.base, pair.head});
    }

    Measurements unpaired(const Snapshot &side) const
    {
        Measurements left;
        for (const auto &[key, measurement] : side) {
            if (!m_paired.contains(&measurement))
                left.push_back(&measurement);
        }
        return left;
    }

    /// Pairs the unpaired measurements by the names that `namesOf` returns, wherever exactly one
    /// measurement on each side has the name.
    template <typename NamesOf>
    void pairBy(const NamesOf &namesOf, bool differsInSampling)
    {
        std::map<std::pair<SeriesKey, Variant>, std::pair<Measurements, Measurements>> sides;
        for (const Snapshot *side : {&m_base, &m_head}) {
            for (const Measurement *one : unpaired(*side)) {
                for (const SeriesKey &name : namesOf(one->series)) {
                    auto &both = sides[{name, one->series.variant}];
                    (side == &m_base ? both.first : both.second).push_back(one);
                }
            }
        }
        for (const auto &[name, both] : sides) {
            if (both.first.size() == 1 && both.second.size() == 1
                && !m_paired.contains(both.first[0]) && !m_paired.contains(both.second[0]))
                add({both.first[0], both.second[0], differsInSampling});
        }
    }

    void pairByFormerKeys()
    {
        pairBy(
            [](const Series &series) {
                std::set<SeriesKey> names(series.formerKeys.begin(), series.formerKeys.end());
                names.insert(series.key);
                return names;
            },
            false);
    }

    void pairAcrossSampling()
    {
        pairBy(
            [](const Series &series) {
                const SeriesKey &key = series.key;
                return std::array{
                    SeriesKey{withoutSamplingOptions(key.benchmark), key.metric, key.machine}};
            },
            true);
    }

    /// Matches measurements with inexact names to unpaired ones of the other side. A benchmark that
    /// crashed before reporting all its parameters matches every benchmark that it could have been.
    /// A name from the first release must match exactly one.
    std::vector<std::pair<const Measurement *, const Measurement *>>
    looseMatches(const Snapshot &looseSide, const Snapshot &exactSide) const
    {
        Measurements looseOnes = unpaired(looseSide);
        std::erase_if(looseOnes,
                      [](const Measurement *one) { return one->series.nameFit == NameFit::Exact; });
        const Measurements offered = looseOnes.empty() ? Measurements() : unpaired(exactSide);
        LooseNames names;
        for (std::size_t i = 0; i < offered.size(); ++i)
            names.add(i, offered[i]->series.key, offered[i]->series.unit);
        std::map<std::size_t, Measurements> claims;
        for (const Measurement *loose : looseOnes) {
            const std::vector<std::size_t> matches =
                names.matchesOf(loose->series.key, loose->series.unit);
            for (const std::size_t match : matches) {
                if (matches.size() == 1 || loose->series.nameFit == NameFit::Partial)
                    claims[match].push_back(loose);
            }
        }
        std::vector<std::pair<const Measurement *, const Measurement *>> pairs;
        for (const auto &[match, claimants] : claims) {
            if (claimants.size() == 1)
                pairs.emplace_back(claimants[0], offered[match]);
        }
        return pairs;
    }

    void addUnpaired()
    {
        // The first release stored some columns, such as a spread, as results of their own. They do
        // not count as missing if another result of the same benchmark was paired with its new
        // name.
        std::set<std::pair<std::string, std::string>> reread;
        for (const MeasurementPair &pair : m_pairs) {
            if (pair.base->series.nameFit == NameFit::Former
                && pair.head->series.nameFit != NameFit::Former)
                reread.emplace(pair.base->series.key.benchmark, pair.base->series.key.machine);
        }
        for (const Measurement *head : unpaired(m_head))
            m_pairs.push_back({nullptr, head});
        for (const Measurement *base : unpaired(m_base)) {
            if (!reread.contains({base->series.key.benchmark, base->series.key.machine}))
                m_pairs.push_back({base, nullptr});
        }
    }

    const Snapshot &m_base;
    const Snapshot &m_head;
    std::vector<MeasurementPair> m_pairs;
    std::unordered_set<const Measurement *> m_paired;
};

} // namespace

std::vector<MeasurementPair> pairMeasurements(const Snapshot &base, const Snapshot &head)
{
    return Pairing(base, head).run();
}

} // namespace benchtrail
