#include "model/verdicts/HistoryBands.h"

#include "model/results/Direction.h"
#include "model/statistics/Calibration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <utility>

namespace benchtrail {
namespace {

/// The size of an ordinary move, as a multiple of the series' noise scale (Habits::scale).
constexpr double usualMove = 1.5;
/// With fewer series than this at a commit, a shift of the whole machine cannot be told from
/// changes in the series themselves.
constexpr std::size_t leastSeriesOfShift = 8;

/// The recent history of a pair, converted to the relative scale.
struct ScaledHistory
{
    BandedPair *subject = nullptr;
    RelativeScale scale;
    std::vector<std::size_t> places;
    std::vector<double> values;
};

ScaledHistory scaledHistoryOf(BandedPair &subject, std::size_t pointCount)
{
    const History &history = subject.history();
    const std::size_t count = std::min(pointCount, history.values.size());
    const Values recent = Values(history.values).last(count);
    const auto [least, most] = std::ranges::minmax(recent);
    const RelativeScale scale(std::array{least, most, subject.base, subject.head,
                                         confirmedValue(*subject.pair.head, subject.isUpwards())});
    ScaledHistory scaled{&subject, scale};
    scaled.places.assign(history.places.end() - static_cast<std::ptrdiff_t>(count),
                         history.places.end());
    scaled.values = scale.apply(recent);
    return scaled;
}

/// Subtracts from the histories the shift that all series shared at each commit. A base measured in
/// the head's own job shares the head's shift, so such shifts are not noise in that comparison.
void removeMachineShifts(std::span<ScaledHistory> histories)
{
    std::map<std::size_t, std::vector<double>> offsets;
    for (const ScaledHistory &history : histories) {
        const double centre = median(history.values);
        for (std::size_t i = 0; i < history.values.size(); ++i)
            offsets[history.places[i]].push_back((history.values[i] - centre)
                                                 * signOfWorse(*history.subject->pair.series));
    }
    std::map<std::size_t, double> shifts;
    for (const auto &[place, ofCommit] : offsets)
        shifts[place] = ofCommit.size() < leastSeriesOfShift ? 0 : median(ofCommit);
    for (ScaledHistory &history : histories) {
        for (std::size_t i = 0;
             history.subject->pair.base->isOfHeadsJob && i < history.values.size(); ++i)
            history.values[i] -=
                shifts[history.places[i]] * signOfWorse(*history.subject->pair.series);
    }
}

/// Whether the history moved to the head's value, stayed there, and has since returned to its
/// earlier level. If so, the base reflects a revert, and is not a lucky outlier.
bool wasTakenBack(double head, Values history)
{
    constexpr std::size_t shortestStay = 3;
    const auto isAway = [&](double value) {
        return std::abs(value - head) < std::abs(value - history.back());
    };
    const auto first = std::ranges::find_if(history, isAway);
    const auto back = std::find_if_not(first, history.end(), isAway);
    return static_cast<std::size_t>(std::min(first - history.begin(), back - first)) >= shortestStay
           && std::none_of(back, history.end(), isAway);
}

/// Calibrates the bands of one machine's series for one direction of change, ignoring the commits
/// in `leftOut`.
class Assessment
{
public:
    Assessment(std::span<const ScaledHistory> histories, Direction direction,
               const std::set<std::size_t> &leftOut)
    {
        for (const ScaledHistory &history : histories)
            add(history,
                signOfWorse(*history.subject->pair.series)
                    * (direction == Direction::Regression ? 1 : -1),
                leftOut);
    }

    std::set<std::size_t> badDays() const { return m_calibration.badDays(); }
    bool isHeadBroad() const { return m_calibration.isBroad(m_excesses); }

    /// Sets the bands of the series whose head moved in this direction.
    void setBands(double budget, std::size_t commitCount)
    {
        const AlarmLimits limits = m_calibration.limitsFor(budget, commitCount, m_excesses);
        for (const Moved &moved : m_moved) {
            const double level = moved.valueAt(0);
            const auto widthOf = [&](double scales) {
                return std::abs(moved.valueAt(scales) - level);
            };
            moved.history->subject->band = {
                BandSource::History, level, widthOf(limits.oneRun),
                widthOf(std::min(limits.oneRun, limits.twoRuns * moved.shareOfTwo)),
                widthOf(usualMove)};
        }
    }

private:
    struct Moved
    {
        const ScaledHistory *history = nullptr;
        double sign = 0;
        double level = 0;
        double scale = 0;
        /// The noise scale for two runs that agree, as a fraction of `scale`.
        double shareOfTwo = 1;

        double valueAt(double scales) const
        {
            return history->scale.undo(sign * (level + scales * scale));
        }
    };

    void add(const ScaledHistory &history, double sign, const std::set<std::size_t> &leftOut)
    {
        const std::size_t count = history.values.size();
        std::vector<std::size_t> places;
        std::vector<double> costs;
        places.reserve(count);
        costs.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            if (costs.size() + count - i > leastNoiseHistory && leftOut.contains(history.places[i]))
                continue;
            places.push_back(history.places[i]);
            costs.push_back(sign * history.values[i]);
        }
        const BandedPair &subject = *history.subject;
        const double leastChange = std::log1p(subject.floor());
        const Habits habits = habitsOf(costs, leastChange);
        m_calibration.add(places, habits.blips);
        if (subject.isUpwards() != (sign > 0))
            return;

        const double base = sign * history.scale.apply(subject.base);
        const double head =
            sign * history.scale.apply(confirmedValue(*subject.pair.head, subject.isUpwards()));
        // A base that is not part of the history adds as much noise as the head, hence the √2.
        const Moved moved{
            &history, sign,
            !subject.isOnMain() || wasTakenBack(head, costs) ? base : std::max(base, habits.level),
            habits.scale * (subject.isOnMain() ? 1 : std::numbers::sqrt2),
            habits.scaleOfTwo / habits.scale};
        if (head - moved.level > leastChange)
            m_excesses.push_back((head - moved.level) / moved.scale);
        m_moved.push_back(moved);
    }

    Calibration m_calibration;
    std::vector<Moved> m_moved;
    std::vector<double> m_excesses;
};

/// Sets the bands for one direction. A bad day is a commit at which much of the machine was slow.
/// It says nothing about a head in which only a few series are slow, so bad days widen the bands
/// only if the head is slow just as broadly.
void calibrate(std::span<const ScaledHistory> histories, Direction direction, double budget,
               std::size_t commitCount)
{
    // The second of two bad days in a row shows only once the first is left out.
    constexpr int rounds = 2;
    Assessment ofAllDays(histories, direction, {});
    std::optional<Assessment> ofCalmDays;
    std::set<std::size_t> badDays;
    for (int round = 0; round < rounds; ++round) {
        const std::size_t known = badDays.size();
        badDays.merge((ofCalmDays ? *ofCalmDays : ofAllDays).badDays());
        if (badDays.size() == known)
            break;
        ofCalmDays.emplace(histories, direction, badDays);
    }
    (ofCalmDays && !ofCalmDays->isHeadBroad() ? *ofCalmDays : ofAllDays)
        .setBands(budget, commitCount);
}

} // namespace

void takeBandsFromHistory(std::span<BandedPair> subjects, double budget)
{
    const std::size_t commitCount = commitsToCalibrate(budget);
    std::map<std::string_view, std::vector<ScaledHistory>> machines;
    for (BandedPair &subject : subjects) {
        if (subject.history().values.size() >= leastNoiseHistory
            && subject.pair.series->better != Better::None)
            machines[subject.pair.series->key.machine].push_back(
                scaledHistoryOf(subject, commitCount));
    }
    for (auto &[machine, histories] : machines) {
        if (histories.front().subject->pair.base->isOfHeadsJob)
            removeMachineShifts(histories);
        const double share = budget / static_cast<double>(machines.size());
        calibrate(histories, Direction::Regression, share, commitCount);
        // Improvements get half the budget: a missed one is not urgent, and a false one misleads as
        // much as a false regression.
        calibrate(histories, Direction::Improvement, share / 2, commitCount);
    }
}

} // namespace benchtrail
