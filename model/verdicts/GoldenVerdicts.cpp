#include "model/verdicts/GoldenVerdicts.h"

#include "model/statistics/Change.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchtrail {
namespace {

/// A golden is slack (too lax) once the value beats it by more than both this fraction and its
/// tolerance. For a count, only the tolerance applies.
constexpr double leastSlack = 0.05;

void judge(Row &row, bool isToleranceKnown)
{
    const double golden = *row.base;
    const double worseBy = (*row.head - golden) * (row.series.better == Better::Higher ? -1 : 1);
    const double margin = std::abs(golden) * (row.band + 1e-12);
    const double slack =
        row.series.unit == units::count ? margin : std::max(margin, leastSlack * std::abs(golden));
    row.change = relativeChange(golden, *row.head);
    if (row.series.better == Better::None && std::abs(worseBy) > margin) {
        row.verdict = Verdict::Inconclusive;
        row.note = row.series.isMuted ? RowNote::Muted : RowNote::NoDirection;
    } else if (worseBy > margin && !isToleranceKnown) {
        row.verdict = Verdict::Inconclusive;
        row.note = RowNote::ToleranceUnknown;
    } else if (worseBy > margin) {
        row.verdict = Verdict::Regression;
    } else if (-worseBy > slack) {
        row.verdict = Verdict::Improvement;
        row.isSlack = true;
        row.note = RowNote::SlackGolden;
    }
    if (row.verdict <= Verdict::Improvement)
        row.offersAccept = true;
}

/// The suites and machines that a head ran. Goldens outside them are left to other jobs, and do not
/// count as missing.
class Reach
{
public:
    void add(const Series &series, const Golden *golden)
    {
        std::set<std::string> &suites = m_suitesByMachine[{series.key.machine, series.target}];
        if (series.variant.kind == VariantKind::IreeSuite)
            suites.insert(series.variant.name);
        else if (golden)
            suites.insert(golden->suite);
    }

    bool includes(const Golden &golden) const
    {
        return std::ranges::any_of(m_suitesByMachine, [&](const auto &entry) {
            const Series probe{.key = {"", golden.key.metric, entry.first.first},
                               .target = entry.first.second};
            return (golden.suite.empty() || entry.second.contains(golden.suite))
                   && coversMachine(golden.key.machine, probe);
        });
    }

private:
    /// By machine and target.
    std::map<std::pair<std::string, std::string>, std::set<std::string>> m_suitesByMachine;
};

} // namespace

std::optional<Row> judgeAgainstGolden(const Series &series, const Samples &samples,
                                      const Goldens &goldens)
{
    const Golden *filed = goldens.find(series);
    const std::optional<LastRetry> &retry = samples.lastRetry;
    if (!filed && !(retry && retry->golden))
        return std::nullopt;
    const Golden golden =
        filed ? *filed : Golden{series.key, {*retry->golden}, retry->tolerance.value_or(0)};

    Row row{.series = series, .base = golden.value.value, .head = golden.valueOf(samples)};
    row.band = golden.toleranceFor(series);
    row.bandSource = BandSource::Golden;
    row.baseUnit = golden.value.unit.empty() ? series.unit : golden.value.unit;
    row.goldenName = filed ? goldens.nameOf(*filed) : nameOfNewGolden(series, goldens);
    if (!row.head) {
        row.verdict = samples.status == Status::Skipped ? Verdict::Missing : Verdict::Failed;
        row.note = samples.status == Status::Ok        ? RowNote::LastRetryFailed
                   : samples.status == Status::Skipped ? RowNote::Skipped
                                                       : RowNote::None;
    } else if (row.baseUnit != series.unit) {
        row.verdict = Verdict::NotComparable;
        row.note = RowNote::OtherUnit;
    } else {
        judge(row, filed || retry->tolerance);
    }
    return row;
}

Comparison compareWithGoldens(const Snapshot &head, const Goldens &goldens, const Rules &rules,
                              std::span<const Series> known)
{
    Comparison comparison;
    std::set<const Golden *> measured;
    Reach reach;
    for (const auto &[key, measurement] : head) {
        Series series = measurement.series;
        rules.applyTo(series);
        const std::vector<const Golden *> covering = goldens.covering(series);
        measured.insert(covering.begin(), covering.end());
        reach.add(series, goldens.find(series));
        if (std::optional<Row> row = judgeAgainstGolden(series, measurement.samples, goldens))
            comparison.rows.push_back(std::move(*row));
    }
    std::set<const Golden *> haveSeries;
    for (const Series &series : known)
        std::ranges::copy(goldens.covering(series), std::inserter(haveSeries, haveSeries.end()));

    for (const Golden *golden : goldens.all()) {
        if (measured.contains(golden) || !reach.includes(*golden))
            continue;
        const bool isStray = !haveSeries.contains(golden);
        comparison.strayGoldens += isStray ? 1 : 0;
        comparison.rows.push_back({.series = {.key = golden->key, .unit = golden->value.unit},
                                   .base = golden->value.value,
                                   .verdict = Verdict::Missing,
                                   .note = isStray ? RowNote::StrayGolden : RowNote::NotRun,
                                   .baseUnit = golden->value.unit});
    }
    sortWorstFirst(comparison.rows);
    return comparison;
}

void quietMovedGoldens(Comparison &comparison, const Goldens &ofBase, const Goldens &ofHead,
                       RowNote note)
{
    for (Row &row : comparison.rows) {
        const Golden *now = row.verdict == Verdict::Regression ? ofHead.find(row.series) : nullptr;
        const Golden *before = now ? ofBase.find(row.series) : nullptr;
        // The head must match the golden within the row's band. Using the golden's tolerance
        // instead could hide a further regression.
        if (!now
            || std::abs(*row.head - now->value.value)
                   > std::abs(now->value.value) * (row.band + 1e-12))
            continue;
        // A golden that already had this value in the base was merely slack, so it accepts nothing.
        // `accept` is not offered either, since it would not change the golden.
        if (before && before->value.value == now->value.value) {
            row.note = RowNote::GoldenHasIt;
        } else {
            row.verdict = Verdict::Inconclusive;
            row.note = note;
        }
        row.offersAccept = false;
    }
    sortWorstFirst(comparison.rows);
}

SeriesKey nameOfNewGolden(const Series &series, const Goldens &goldens)
{
    SeriesKey name = series.key;
    if (series.variant.kind == VariantKind::IreeSuite && series.formerKeys.empty()
        && goldens.find({.key = name, .target = series.target}))
        name.benchmark.insert(0, series.variant.name + "/");
    return name;
}

} // namespace benchtrail
