#include "model/verdicts/Bands.h"

#include "model/results/Direction.h"
#include "model/statistics/Noise.h"
#include "model/verdicts/HistoryBands.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

namespace benchtrail {
namespace {

using MachineAndMetric = std::pair<std::string_view, std::string_view>;

MachineAndMetric groupOf(const BandedPair &subject)
{
    return {subject.pair.series->key.machine, subject.pair.series->key.metric};
}

std::map<MachineAndMetric, std::optional<double>>
scatterBandsOf(std::span<const BandedPair> subjects)
{
    std::map<MachineAndMetric, std::vector<double>> worsenings;
    for (const BandedPair &subject : subjects) {
        if (subject.base > 0 && subject.head > 0)
            worsenings[groupOf(subject)].push_back(std::log(subject.head / subject.base)
                                                   * signOfWorse(*subject.pair.series));
    }
    std::map<MachineAndMetric, std::optional<double>> bands;
    for (const auto &[group, values] : worsenings)
        bands[group] = bandFromScatter(values);
    return bands;
}

/// Returns the level to measure the band from when the history is too short to estimate noise. A
/// few points can still show that the base was unusually far from the head, so the level moves to
/// the point furthest in the head's direction. A point far beyond the head is ignored, because it
/// says nothing about the values in between.
double levelOfFewPoints(const BandedPair &subject)
{
    const double sign = subject.isUpwards() ? 1 : -1;
    double level = subject.base;
    for (const double value : subject.isOnMain() ? Values(subject.history().values) : Values()) {
        if (sign * (value - level) > 0
            && sign * (value - subject.head) <= std::abs(subject.head) * assumedBand / 4)
            level = value;
    }
    return level;
}

Band bandWithoutHistory(const BandedPair &subject, std::optional<double> scatter)
{
    const double level = levelOfFewPoints(subject);
    const auto measured = [level](BandSource source, double fraction) {
        const double width = fraction * std::abs(level);
        return Band{source, level, width, width / std::numbers::sqrt2, width / 2};
    };
    if (const std::optional<double> band = bandFromRepetitions(subject.pair.base->samples.values,
                                                               subject.pair.head->samples.values))
        return measured(BandSource::Repetitions, *band);
    if (subject.thresholds.isSet())
        return {BandSource::Rule, level};
    if (scatter > assumedBand)
        return measured(BandSource::Scatter, *scatter);
    const double assumed = assumedBand * std::abs(level);
    return {BandSource::Assumed, level, assumed, assumed};
}

void widenToFloor(BandedPair &subject)
{
    Band &band = subject.band;
    const Thresholds &rule = subject.thresholds;
    const double floor =
        std::max(std::abs(band.level) * (rule.isSet() ? rule.relative.value_or(0) : narrowestBand),
                 rule.absolute.value_or(0));
    band.isAtFloor = band.ofOneRun <= floor;
    if (rule.isSet() && band.ofOneRun < floor)
        band.source = BandSource::Rule;
    band.ofOneRun = std::max(band.ofOneRun, floor);
    band.ofTwoRuns = std::max(band.ofTwoRuns, floor);
}

} // namespace

double confirmedValue(const Measurement &head, bool isUpwards)
{
    if (head.runValues.size() < 2)
        return median(head.samples.values);
    std::vector<double> runs = head.runValues;
    std::ranges::sort(runs);
    return runs[isUpwards ? (runs.size() - 1) / 2 : runs.size() / 2];
}

std::vector<Band> bandsOf(std::span<const NoisyPair> pairs, const Rules &rules)
{
    std::vector<BandedPair> subjects;
    subjects.reserve(pairs.size());
    for (const NoisyPair &pair : pairs)
        subjects.push_back({pair, rules.thresholdsFor(*pair.series), pair.baseValue,
                            median(pair.head->samples.values)});
    takeBandsFromHistory(subjects, rules.falseAlarmBudget);
    auto scatterBands = scatterBandsOf(subjects);
    std::vector<Band> bands;
    bands.reserve(subjects.size());
    for (BandedPair &subject : subjects) {
        if (subject.band.source == BandSource::None)
            subject.band = bandWithoutHistory(subject, scatterBands[groupOf(subject)]);
        widenToFloor(subject);
        bands.push_back(subject.band);
    }
    return bands;
}

} // namespace benchtrail
