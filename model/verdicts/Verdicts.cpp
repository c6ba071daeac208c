#include "model/verdicts/Verdicts.h"

#include "model/base/Text.h"
#include "model/results/Direction.h"
#include "model/results/SkippedChecks.h"
#include "model/statistics/Change.h"
#include "model/statistics/Noise.h"
#include "model/verdicts/Bands.h"
#include "model/verdicts/Pairing.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace benchtrail {
namespace {

/// A rate that was more than this many rounding steps above zero cannot reach zero through
/// rounding, so a zero then means that the benchmark failed.
constexpr double farFromZero = 25;
/// An unusual move of this fraction is pointed out even if it is too small for a rerun to confirm,
/// since a rerun can still clear it.
constexpr double largeMove = 0.1;

/// The rounding steps seen in the history, by machine and unit.
using RoundingSteps = std::map<std::pair<std::string, std::string>, std::set<double>>;

RoundingSteps roundingStepsOf(const Snapshot &base)
{
    RoundingSteps steps;
    for (const auto &[key, measurement] : base) {
        if (const std::optional<double> step = roundingStep(measurement.history.values))
            steps[{key.machine, measurement.series.unit}].insert(*step);
    }
    return steps;
}

bool isRounding(const Row &row, const RoundingSteps &all)
{
    const auto steps = all.find({row.series.key.machine, row.series.unit});
    return steps != all.end() && std::ranges::any_of(steps->second, [&](double step) {
               return std::abs(std::abs(*row.head - *row.base) / step - 1) < 1e-6
                      && std::abs(std::remainder(*row.base / step, 1)) < 1e-6;
           });
}

/// Returns a reason to distrust the difference between the two values regardless of noise, or
/// RowNote::None.
RowNote caveatAbout(const Row &row, const Measurement &base, const Measurement &head,
                    const RoundingSteps &steps)
{
    const Caveats &before = base.caveats;
    const Caveats &after = head.caveats;
    const double step = std::max(before.roundedTo.value_or(0), after.roundedTo.value_or(0));
    const bool isBetter =
        directionOf(*row.base, *row.head, row.series.better) == Direction::Improvement;
    if (std::abs(*row.head - *row.base) <= step * (1 + 1e-6) || isRounding(row, steps))
        return RowNote::Rounding;
    if (!before.binaryHash.empty() && before.binaryHash == after.binaryHash)
        return RowNote::SameBinary;
    // When many attempts fail, those that succeed are often the short ones, which looks like an
    // improvement.
    if (isBetter && 3 * head.samples.failureCount >= head.samples.values.size()
        && head.samples.failureCount > 1)
        return RowNote::AttemptsFailed;
    return RowNote::None;
}

/// Returns whether the head of a noisy row is outside its band. Also sets the row's note to say why
/// not, or what confirms the change.
bool leavesBand(Row &row, const Measurement &base, const Measurement &head, const Band &band,
                const RoundingSteps &steps)
{
    const bool isUpwards = *row.head > *row.base;
    const bool wasRerun = head.runValues.size() > 1;
    const double width = wasRerun ? band.ofTwoRuns : band.ofOneRun;
    const auto excessOf = [&](double value) { return (value - band.level) * (isUpwards ? 1 : -1); };
    // A change of exactly a rule's threshold counts.
    const auto isBeyond = [&](double excess) {
        return excess > width * (band.source == BandSource::Rule ? 1 - 1e-9 : 1 + 1e-9);
    };
    const double excess = excessOf(confirmedValue(head, isUpwards));
    const bool isNotable =
        directionOf(*row.base, *row.head, row.series.better) == Direction::Regression
        && excess
               > std::min(band.ofTwoRuns, std::max(band.usual, largeMove * std::abs(band.level)));
    if (isBeyond(excess) || isNotable)
        row.note = caveatAbout(row, base, head, steps);
    if (row.note != RowNote::None)
        return false;

    const auto [nearest, furthest] = std::ranges::minmax(
        wasRerun ? Values(head.runValues) : Values(&*row.head, 1), {}, excessOf);
    if (isBeyond(excessOf(furthest)) && (!isBeyond(excess) || excess < excessOf(furthest) / 2)) {
        row.note = RowNote::NotRepeated;
        row.changeOfSpike = relativeChange(*row.base, furthest).value_or(0);
        row.changeOfRerun = relativeChange(*row.base, nearest).value_or(0);
    } else if (isBeyond(excess)) {
        row.note = wasRerun && excess <= band.ofOneRun ? RowNote::Repeated : RowNote::None;
    } else if (isNotable) {
        row.note = wasRerun ? RowNote::Repeated : RowNote::WorthRerun;
    } else if (isBeyond(std::abs(*row.head - *row.base))) {
        row.note = RowNote::SameAsRecent;
    }
    return isBeyond(excess);
}

/// Whether any value differs from both its neighbours by at least `height`: upwards if `height` is
/// positive, and downwards if it is negative.
bool hasSpiked(Values values, double height)
{
    for (std::size_t i = 1; i + 1 < values.size(); ++i) {
        if ((values[i] - values[i - 1]) / height >= 1 && (values[i] - values[i + 1]) / height >= 1)
            return true;
    }
    return false;
}

bool bothStateAndDiffer(const std::string &one, const std::string &other)
{
    return !one.empty() && !other.empty() && one != other;
}

/// Returns a note of lesser importance, for a row that has no other.
RowNote remarkOn(const Row &row, const Measurement &base, const Measurement &head)
{
    if (head.samples.failureCount > 0)
        return RowNote::AttemptsFailed;
    if (row.verdict <= Verdict::Improvement
        && bothStateAndDiffer(base.caveats.revision, head.caveats.revision))
        return RowNote::OtherRevision;
    if (row.series.better != Better::None
        && hasSpreadGrown(base.samples.values, head.samples.values))
        return RowNote::WiderSpread;
    if (row.series.better != Better::None
        && hasSpreadGrown(head.samples.values, base.samples.values))
        return RowNote::NarrowerSpread;
    return RowNote::None;
}

/// Sets the verdict of a row that has two comparable values. `band` is null for an exact series.
void judge(Row &row, const Measurement &base, const Measurement &head, const Rules &rules,
           const Band *band, const RoundingSteps &steps)
{
    const Thresholds thresholds = rules.thresholdsFor(row.series);
    const double fallback = defaultThreshold(row.series);
    row.change = relativeChange(*row.base, *row.head);
    if (!band) {
        row.band = thresholds.relative.value_or(thresholds.absolute ? 0 : fallback);
        row.bandSource = BandSource::Exact;
    } else {
        const double width = head.runValues.size() > 1 ? band->ofTwoRuns : band->ofOneRun;
        row.band = band->level == 0 ? 0 : width / std::abs(band->level);
        row.bandSource = band->source;
        row.isBandALimit = band->isAtFloor || band->source == BandSource::Assumed;
    }

    if (!thresholds.exceededBy(*row.base, *row.head, fallback)) {
        row.verdict = Verdict::Unchanged;
    } else if (row.series.better == Better::None) {
        row.verdict = Verdict::Inconclusive;
        row.note = row.series.isMuted ? RowNote::Muted : RowNote::NoDirection;
    } else if (band && !leavesBand(row, base, head, *band, steps)) {
        row.verdict = Verdict::Inconclusive;
    } else if (bothStateAndDiffer(base.caveats.codeDigest, head.caveats.codeDigest)) {
        row.verdict = Verdict::NotComparable;
        row.note = RowNote::OtherCode;
    } else if (*row.head == 0 && row.series.key.metric == metrics::latency
               && !contains(head.skippedChecks, checks::zeroTime)) {
        row.verdict = Verdict::Failed;
        row.note = RowNote::NoTime;
        row.head.reset();
        row.change.reset();
    } else {
        const Direction direction = directionOf(*row.base, *row.head, row.series.better);
        row.verdict =
            direction == Direction::Regression ? Verdict::Regression : Verdict::Improvement;
        row.isSuspicious = direction == Direction::Improvement
                           && magnitude(*row.base, *row.head) >= std::log(suspiciousFactor);
        if (row.isSuspicious)
            row.note = RowNote::Suspicious;
        row.offersAccept = direction == Direction::Regression;
        row.mayBeSpike = row.offersAccept && head.runValues.size() < 2
                         && hasSpiked(base.history.values, (*row.head - *row.base) / 2);
    }
    if (const RowNote remark = remarkOn(row, base, head);
        remark != RowNote::None && (row.note == RowNote::None || row.note == RowNote::Repeated))
        row.note = remark;
    row.failedAttempts = head.samples.failureCount;
    row.attempts = row.failedAttempts + head.samples.values.size();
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

Row rowOf(const Measurement *base, const Measurement *head, const Rules &rules)
{
    Row row{.series = (head ? head : base)->series, .base = valueOf(base), .head = valueOf(head)};
    if (base) {
        row.baseUnit = base->series.unit;
        row.baseCommit = base->commit;
        if (!row.head)
            row.series = base->series;
        else if (!row.base)
            row.base = base->caveats.atMost < row.head ? base->caveats.atMost : std::nullopt;
        // The first release judged some columns that are now only plotted.
        if (base->series.nameFit != NameFit::Former || !row.head || row.series.unit.empty())
            row.series.better = agreedDirection(row.series, base->series.better);
    }
    row.series.kind = kindOf(base, head);
    rules.applyTo(row.series);
    return row;
}

/// If the two sides cannot be compared, sets the row's verdict and returns true.
bool settleIfIncomparable(Row &row, const Measurement *base, const Measurement *head)
{
    if (row.series.isMuted && !row.head) {
        row.verdict = Verdict::Inconclusive;
        row.note = RowNote::Muted;
    } else if (head && head->samples.status == Status::Failed) {
        row.verdict = Verdict::Failed;
        row.note = base && base->samples.status == Status::Failed ? RowNote::FailedInBaselineToo
                                                                  : RowNote::None;
    } else if (head && !row.head && head->caveats.atMost) {
        row.verdict = Verdict::Inconclusive;
        row.note = RowNote::HiddenPeak;
    } else if (!row.head && base && base->samples.status == Status::Skipped) {
        row.verdict = Verdict::Unchanged;
        row.note = head ? RowNote::SkippedOnBothSides : RowNote::SkippedInBaseline;
    } else if (!row.head) {
        row.verdict = Verdict::Missing;
        row.note = head ? RowNote::Skipped : RowNote::NotRun;
    } else if (!row.base) {
        row.verdict = Verdict::New;
        if (base)
            row.note = base->samples.status == Status::Failed ? RowNote::FailedInBaseline
                                                              : RowNote::SkippedInBaseline;
    } else if (row.baseUnit != row.series.unit) {
        row.verdict = Verdict::NotComparable;
        row.note = RowNote::OtherUnit;
    } else if (isRate(row.series.unit) && *row.head == 0 && head->caveats.roundedTo
               && *row.base > farFromZero * *head->caveats.roundedTo) {
        row.verdict = Verdict::Failed;
        row.head.reset();
    } else if (isRate(row.series.unit) && (*row.base == 0 || *row.head == 0)) {
        row.verdict = Verdict::NotComparable;
        row.note = RowNote::ZeroRate;
    } else {
        return false;
    }
    return true;
}

} // namespace

std::vector<Row> compareSnapshots(const Snapshot &base, const Snapshot &head, const Rules &rules)
{
    const std::vector<MeasurementPair> pairs = pairMeasurements(base, head);
    const RoundingSteps steps = roundingStepsOf(base);
    std::vector<Row> rows;
    rows.reserve(pairs.size()); // the noisy pairs point into it
    std::vector<Row *> noisyRows;
    std::vector<NoisyPair> noisyPairs;
    for (const MeasurementPair &pair : pairs) {
        Row &row = rows.emplace_back(rowOf(pair.base, pair.head, rules));
        if (settleIfIncomparable(row, pair.base, pair.head))
            continue;
        if (row.series.kind == Kind::Exact) {
            judge(row, *pair.base, *pair.head, rules, nullptr, steps);
        } else {
            noisyRows.push_back(&row);
            noisyPairs.push_back({&row.series, *row.base, pair.base, pair.head});
        }
    }
    const std::vector<Band> bands = bandsOf(noisyPairs, rules);
    for (std::size_t i = 0; i < bands.size(); ++i)
        judge(*noisyRows[i], *noisyPairs[i].base, *noisyPairs[i].head, rules, &bands[i], steps);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (pairs[i].differsInSampling && rows[i].head && rows[i].note == RowNote::None) {
            rows[i].note = RowNote::OtherSampling;
            rows[i].baseBenchmark = pairs[i].base->series.key.benchmark;
        }
    }
    sortWorstFirst(rows);
    return rows;
}

double defaultThreshold(const Series &series)
{
    const bool isSize = series.unit == units::bytes || series.key.metric == metrics::size;
    return series.kind == Kind::Exact && !isSize ? 0 : 0.01;
}

} // namespace benchtrail
