#include "model/verdicts/Comparison.h"

#include "model/base/Text.h"
#include "model/config/Pins.h"
#include "model/results/Conditions.h"
#include "model/results/Direction.h"
#include "model/results/SkippedChecks.h"
#include "model/statistics/Change.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace benchtrail {

std::string_view nameOf(Verdict verdict)
{
    static constexpr std::array names = {"failed",  "regression", "improvement",  "not_comparable",
                                         "missing", "new",        "inconclusive", "unchanged"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view nameOf(Against against)
{
    static constexpr std::array names = {"main", "tag", "golden"};
    return names.at(static_cast<std::size_t>(against));
}

std::string_view nameOf(BandSource source)
{
    static constexpr std::array names = {"none",    "exact", "history", "repetitions",
                                         "assumed", "rule",  "golden",  "scatter"};
    return names.at(static_cast<std::size_t>(source));
}

Caveats caveatsAmong(const Tags &ofResult)
{
    const auto text = [&](const char *key) {
        const auto tag = ofResult.find(key);
        return tag == ofResult.end() ? std::string() : tag->second;
    };
    if (ofResult.empty())
        return {};
    return {text(tags::revision), text(tags::codeDigest), text(tags::binaryHash),
            parseNumber(text(tags::roundedTo)), parseNumber(text(tags::atMost))};
}

Measurement &addToSnapshot(Snapshot &snapshot, Measurement measurement)
{
    // A failure has no values and may have no unit, so it matches the series whatever its unit.
    const auto [first, last] = snapshot.equal_range(measurement.series.key);
    const auto found = std::find_if(first, last, [&](const auto &entry) {
        return entry.second.series.unit == measurement.series.unit
               || entry.second.samples.values.empty() || measurement.samples.values.empty();
    });
    if (found == last) {
        const SeriesKey key = measurement.series.key;
        return snapshot.emplace_hint(last, key, std::move(measurement))->second;
    }
    Measurement &pooled = found->second;
    if (measurement.conditions.contains(tags::dirty) && !pooled.conditions.contains(tags::dirty))
        return pooled;
    if (pinsContradict(measurement.pins, pooled.pins)
        || conditionsDiffer(measurement.conditions, pooled.conditions))
        return pooled = std::move(measurement);
    pooled.series.better = agreedDirection(pooled.series, measurement.series.better);
    if (pooled.samples.values.empty())
        pooled.series = measurement.series;
    if (!pooled.samples.values.empty() && !measurement.samples.values.empty()) {
        if (pooled.runValues.empty())
            pooled.runValues = {pooled.samples.point().value};
        pooled.runValues.push_back(measurement.samples.point().value);
    }
    pooled.samples.add(measurement.samples);
    if (!measurement.skippedChecks.empty())
        pooled.skippedChecks = joinedChecks(pooled.skippedChecks, measurement.skippedChecks);
    return pooled;
}

void sortWorstFirst(std::vector<Row> &rows)
{
    std::ranges::stable_sort(rows, {}, [](const Row &row) {
        return std::tuple(row.verdict, !row.wasJudged(), row.note != RowNote::WorthRerun,
                          row.wasCompared() ? -magnitude(*row.base, *row.head) : 0);
    });
}

std::size_t Comparison::count(Verdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count(rows, verdict, &Row::verdict));
}

std::size_t Comparison::comparedCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(rows, &Row::wasCompared));
}

bool Comparison::isWorse() const
{
    return count(Verdict::Regression) + count(Verdict::Failed) > 0
           || (totalTime && totalTime->isRegression);
}

std::size_t Comparison::rerunCount() const
{
    return static_cast<std::size_t>(std::ranges::count(rows, RowNote::WorthRerun, &Row::note));
}

bool Comparison::judgedNothing() const
{
    return std::ranges::any_of(rows, [](const Row &row) { return row.base && row.head; })
           && std::ranges::none_of(rows, &Row::wasJudged);
}

std::optional<double> Comparison::meanLatencyChange() const
{
    double sum = 0;
    double terms = 0;
    for (const Row &row : rows) {
        if (row.countsInMeanLatency()) {
            sum += std::log1p(*row.change);
            ++terms;
        }
    }
    return terms > 0 ? std::optional(std::expm1(sum / terms)) : std::nullopt;
}

bool Comparison::isClean() const
{
    return std::ranges::any_of(rows, &Row::wasJudged) && !isWorse()
           && worseKernelCount(explanations) == 0 && std::ranges::all_of(rows, [](const Row &row) {
                  return (row.verdict >= Verdict::New && row.note != RowNote::AcceptedAsGolden)
                         || row.isSlack;
              });
}

bool Report::isClean() const
{
    // A report with skipped validation checks is never clean, so --quiet-if-clean cannot hide it.
    return skippedChecks.empty() && !comparisons.empty()
           && std::ranges::all_of(comparisons, &Comparison::isClean);
}

} // namespace benchtrail
