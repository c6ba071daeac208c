#include "model/verdicts/Verdicts.h"

#include "model/base/Text.h"
#include "model/results/Direction.h"
#include "model/results/SkippedChecks.h"
#include "model/statistics/Change.h"
#include "model/statistics/Noise.h"
#include "model/verdicts/Pairing.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace benchtrail {
namespace {

/// An improvement by this factor more often means that the work is no longer done.
constexpr double suspiciousFactor = 3;
/// A rate of so many steps of rounding does not become zero by being rounded.
constexpr double farFromZero = 25;

/// The steps to which each machine's values of each unit were seen to be rounded.
using RoundingSteps = std::map<std::pair<std::string, std::string>, std::set<double>>;

/// What the other rows of a comparison say of the noise in one.
struct Surroundings
{
    RoundingSteps roundingSteps;
    /// By machine and metric.
    std::map<std::pair<std::string, std::string>, double> scatterBands;
};

RoundingSteps roundingStepsOf(const Snapshot &base)
{
    RoundingSteps steps;
    for (const auto &[key, measurement] : base) {
        if (const std::optional<double> step = roundingStep(measurement.history))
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

/// Whether the history stayed at the head's value once, and then returned to where it had been:
/// a regression that was taken back, and now comes again.
bool wasTakenBack(double head, Values history)
{
    constexpr std::size_t shortestStay = 3;
    const auto isAway = [&](double value) {
        return std::abs(value - head) < std::abs(value - history.back());
    };
    const Values recent = history.last(std::min(history.size(), noiseHistory));
    const auto first = std::ranges::find_if(recent, isAway);
    const auto back = std::find_if_not(first, recent.end(), isAway);
    return static_cast<std::size_t>(std::min(first - recent.begin(), back - first)) >= shortestStay
           && std::none_of(back, recent.end(), isAway);
}

/// Why the two values say nothing of the head, whatever the noise, if there is a reason.
RowNote caveatAbout(const Row &row, const Measurement &base, const Measurement &head)
{
    const Caveats &before = base.caveats;
    const Caveats &after = head.caveats;
    const double step = std::max(before.roundedTo.value_or(0), after.roundedTo.value_or(0));
    const bool isBetter =
        directionOf(*row.base, *row.head, row.series.better) == Direction::Improvement;
    if (std::abs(*row.head - *row.base) <= step * (1 + 1e-6))
        return RowNote::Rounding;
    if (!before.binaryHash.empty() && before.binaryHash == after.binaryHash)
        return RowNote::SameBinary;
    // The attempts that survive are often the short ones.
    if (isBetter && 3 * head.samples.failureCount >= head.samples.values.size()
        && head.samples.failureCount > 1)
        return RowNote::AttemptsFailed;
    return RowNote::None;
}

/// Why a change beyond the band is still no evidence, if there is a reason.
RowNote doubtAbout(const Row &row, const Measurement &base, const Measurement &head,
                   const RoundingSteps &steps)
{
    if (const RowNote caveat = caveatAbout(row, base, head); caveat != RowNote::None)
        return caveat;
    if (isRounding(row, steps))
        return RowNote::Rounding;
    // Only a baseline on the main line can be checked against its neighbours.
    if (base.history.size() < 2 || base.history.back() != *row.base
        || wasTakenBack(*row.head, base.history))
        return RowNote::None;
    const Values level = currentLevel(base.history);
    const auto isNear = [&](double value) {
        return magnitude(value, *row.head) <= std::log1p(row.band);
    };
    // One outlier far beyond the head says nothing of the values between.
    const auto reaches = [&](double value) {
        return isNear(value)
               && (*row.head - value) * std::copysign(1, *row.head - *row.base)
                      <= std::abs(*row.head) * row.band / 4;
    };
    if (std::ranges::any_of(level, reaches) || isNear(median(level)))
        return RowNote::SameAsRecent;
    return visitsTo(*row.head, base.history) >= 2 ? RowNote::StrayedBefore : RowNote::None;
}

bool bothStateAndDiffer(const std::string &one, const std::string &other)
{
    return !one.empty() && !other.empty() && one != other;
}

/// What a reader should know of a row that has no note yet.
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

void chooseBand(Row &row, const Measurement &base, const Measurement &head,
                const Thresholds &thresholds, const Surroundings &surroundings)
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
    } else if (const auto scatter =
                   surroundings.scatterBands.find({row.series.key.machine, row.series.key.metric});
               scatter != surroundings.scatterBands.end() && scatter->second > assumedBand) {
        row.band = scatter->second;
        row.bandSource = BandSource::Scatter;
    } else {
        row.band = assumedBand;
        row.bandSource = BandSource::Assumed;
    }
}

void judge(Row &row, const Measurement &base, const Measurement &head, const Rules &rules,
           const Surroundings &surroundings)
{
    const Thresholds thresholds = rules.thresholdsFor(row.series);
    const double fallback = defaultThreshold(row.series);
    row.change = relativeChange(*row.base, *row.head);
    if (row.series.kind == Kind::Exact) {
        row.band = thresholds.relative.value_or(thresholds.absolute ? 0 : fallback);
        row.bandSource = BandSource::Exact;
    } else {
        chooseBand(row, base, head, thresholds, surroundings);
    }

    if (!thresholds.exceededBy(*row.base, *row.head, fallback)) {
        row.verdict = Verdict::Unchanged;
    } else if (row.series.better == Better::None) {
        row.verdict = Verdict::Inconclusive;
        row.note = row.series.isMuted ? RowNote::Muted : RowNote::NoDirection;
    } else if (row.series.kind == Kind::Noisy && row.change && std::abs(*row.change) <= row.band) {
        row.verdict = Verdict::Inconclusive;
    } else if (const RowNote doubt = row.series.kind == Kind::Noisy
                                         ? doubtAbout(row, base, head, surroundings.roundingSteps)
                                         : RowNote::None;
               doubt != RowNote::None) {
        row.verdict = Verdict::Inconclusive;
        row.note = doubt;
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
        if (direction == Direction::Regression)
            row.offersAccept = true;
    }
    if (row.note == RowNote::None)
        row.note = remarkOn(row, base, head);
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

Row makeRow(const Measurement *base, const Measurement *head, const Rules &rules,
            const Surroundings &surroundings)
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
        judge(row, *base, *head, rules, surroundings);
    }
    return row;
}

void addScatterBands(std::span<const MeasurementPair> pairs, Surroundings &surroundings)
{
    std::map<std::pair<std::string, std::string>, std::vector<double>> worsenings;
    for (const auto &[base, head, differsInSampling] : pairs) {
        const std::optional<double> before = valueOf(base);
        const std::optional<double> after = valueOf(head);
        if (before > 0 && after > 0 && head->series.kind == Kind::Noisy)
            worsenings[{head->series.key.machine, head->series.key.metric}].push_back(
                std::log(*after / *before) * (head->series.better == Better::Higher ? -1 : 1));
    }
    for (const auto &[group, values] : worsenings) {
        if (const std::optional<double> band = bandFromScatter(values))
            surroundings.scatterBands[group] = *band;
    }
}

} // namespace

std::optional<double> smallestChangeOf(const Series &series, Values history,
                                       const Thresholds &thresholds)
{
    const bool isExact = series.kind == Kind::Exact;
    const std::optional<double> band = isExact ? 0 : bandFromHistory(history);
    if (!band || history.empty() || history.back() == 0)
        return std::nullopt;
    const double least = thresholds.isSet() ? thresholds.relative.value_or(0)
                         : isExact          ? defaultThreshold(series)
                                            : narrowestBand;
    const double absolute = std::max(thresholds.absolute.value_or(0), isExact ? 1.0 : 0.0);
    return std::max({*band, least, absolute / std::abs(history.back())});
}

std::vector<Row> compareSnapshots(const Snapshot &base, const Snapshot &head, const Rules &rules)
{
    const std::vector<MeasurementPair> pairs = pairMeasurements(base, head);
    Surroundings surroundings{roundingStepsOf(base)};
    addScatterBands(pairs, surroundings);
    std::vector<Row> rows;
    rows.reserve(pairs.size());
    for (const MeasurementPair &pair : pairs) {
        Row &row = rows.emplace_back(makeRow(pair.base, pair.head, rules, surroundings));
        if (pair.differsInSampling && row.head && row.note == RowNote::None) {
            row.note = RowNote::OtherSampling;
            row.baseBenchmark = pair.base->series.key.benchmark;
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
