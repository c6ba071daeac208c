#include "model/analysis/Verdicts.h"

#include "model/Finding.h"
#include "model/analysis/Detection.h"
#include "model/analysis/Noise.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace benchtrail {
namespace {

constexpr double assumedBand = 0.05;
/// Two runs of one build differ by this much too often, however quiet their history.
constexpr double narrowestBand = 0.04;

void chooseBand(Row &row, const Measurement &base, const Measurement &head,
                const Thresholds &thresholds)
{
    std::optional<double> noise = bandFromHistory(base.history);
    row.bandSource = BandSource::History;
    if (!noise) {
        noise = bandFromRepetitions(base.samples.values, head.samples.values);
        row.bandSource = BandSource::Repetitions;
    }
    if (thresholds.isSet() && (!noise || *noise < thresholds.relative.value_or(0))) {
        row.band = thresholds.relative.value_or(0);
        row.bandSource = BandSource::Rule;
    } else if (noise) {
        row.band = thresholds.isSet() ? *noise : std::max(*noise, narrowestBand);
    } else {
        row.band = assumedBand;
        row.bandSource = BandSource::Assumed;
    }
}

void judge(Row &row, const Measurement &base, const Measurement &head, const Rules &rules)
{
    const Thresholds thresholds = rules.thresholdsFor(row.series);
    const double fallback = defaultThreshold(row.series);
    row.change = relativeChange(*row.base, *row.head);
    if (row.series.kind == Kind::Exact) {
        row.band = thresholds.relative.value_or(thresholds.absolute ? 0 : fallback);
        row.bandSource = BandSource::Exact;
    } else {
        chooseBand(row, base, head, thresholds);
    }

    if (!thresholds.exceededBy(*row.base, *row.head, fallback)) {
        row.verdict = Verdict::Unchanged;
    } else if (row.series.better == Better::None) {
        row.verdict = Verdict::Inconclusive;
        row.note = "no better direction";
    } else if (row.series.kind == Kind::Noisy && row.change && std::abs(*row.change) <= row.band) {
        row.verdict = Verdict::Inconclusive;
    } else {
        const Direction direction = directionOf(*row.base, *row.head, row.series.better);
        row.verdict =
            direction == Direction::Regression ? Verdict::Regression : Verdict::Improvement;
    }
}

std::optional<double> valueOf(const Measurement *measurement)
{
    if (!measurement || measurement->samples.status != Status::Ok)
        return std::nullopt;
    return measurement->samples.point().value;
}

/// A count that varies at one commit, on either side, is not exact.
Kind kindOf(const Measurement *base, const Measurement *head)
{
    for (const Measurement *side : {base, head}) {
        if (!side)
            continue;
        const Point point = side->samples.point();
        if (side->series.kind == Kind::Noisy || point.minimum != point.maximum)
            return Kind::Noisy;
    }
    return Kind::Exact;
}

Row makeRow(const Measurement *base, const Measurement *head, const Rules &rules)
{
    Row row{.series = (head ? head : base)->series, .base = valueOf(base), .head = valueOf(head)};
    if (base) {
        row.baseUnit = base->series.unit;
        row.baseCommit = base->commit;
        if (!row.head)
            row.series.unit = row.baseUnit;
        if (row.series.better == Better::None)
            row.series.better = base->series.better;
    }
    row.series.kind = kindOf(base, head);
    rules.applyTo(row.series);

    if (head && head->samples.status == Status::Failed) {
        row.verdict = Verdict::Failed;
        row.note =
            base && base->samples.status == Status::Failed ? "failed in the baseline too" : "";
    } else if (!row.head) {
        row.verdict = Verdict::Missing;
        row.note = head ? "skipped" : "not run";
    } else if (!row.base) {
        row.verdict = Verdict::New;
        row.note = base ? std::string(nameOf(base->samples.status)) + " in the baseline" : "";
    } else if (row.baseUnit != row.series.unit) {
        row.verdict = Verdict::NotComparable;
        row.note = "another kind of unit";
    } else if (isRate(row.series.unit) && (*row.base == 0 || *row.head == 0)) {
        row.verdict = Verdict::NotComparable;
        row.note = "a rate rounded to zero";
    } else {
        judge(row, *base, *head, rules);
    }
    return row;
}

const Measurement *counterpart(const Snapshot &base, const Measurement &head)
{
    const auto [first, last] = base.equal_range(head.series.key);
    const auto sameUnit = std::find_if(first, last, [&](const auto &entry) {
        return entry.second.series.unit == head.series.unit;
    });
    if (sameUnit != last)
        return &sameUnit->second;
    return first == last ? nullptr : &first->second;
}

} // namespace

std::vector<Row> compareSnapshots(const Snapshot &base, const Snapshot &head, const Rules &rules)
{
    std::vector<Row> rows;
    std::set<const Measurement *> paired;
    for (const auto &[key, measurement] : head) {
        const Measurement *before = counterpart(base, measurement);
        paired.insert(before);
        rows.push_back(makeRow(before, &measurement, rules));
    }
    for (const auto &[key, measurement] : base) {
        if (!paired.contains(&measurement))
            rows.push_back(makeRow(&measurement, nullptr, rules));
    }
    std::ranges::stable_sort(rows, {}, [](const Row &row) {
        return std::tuple(row.verdict, !row.wasJudged(),
                          row.wasCompared() ? -magnitude(*row.base, *row.head) : 0);
    });
    return rows;
}

} // namespace benchtrail
