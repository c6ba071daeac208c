#include "model/verdicts/Backtest.h"

#include "model/base/OrderedWork.h"
#include "model/results/Direction.h"
#include "model/statistics/Calibration.h"
#include "model/statistics/Noise.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace benchtrail {
namespace {

constexpr std::size_t noisiestListed = 5;

/// A past point of a series, replayed as if it were the head of a pull request.
struct ReplayedPoint
{
    const PastOfSeries *past = nullptr;
    std::size_t index = 0;
    double value = 0;
};

std::size_t pointsNeededBy(const Series &series)
{
    return series.kind == Kind::Exact ? 1 : leastNoiseHistory;
}

std::vector<Row> replay(std::span<const ReplayedPoint> heads, const Rules &rules)
{
    Snapshot base;
    Snapshot head;
    for (const auto &[past, index, value] : heads) {
        Measurement measurement{.series = *past->series};
        measurement.samples = {Status::Ok, {value}};
        head.emplace_hint(head.end(), past->series->key, measurement);
        measurement.samples.values = {past->history.values[index - 1]};
        measurement.history =
            past->history.before(index, commitsToCalibrate(rules.falseAlarmBudget));
        base.emplace_hint(base.end(), past->series->key, std::move(measurement));
    }
    return compareSnapshots(base, head, rules);
}

/// Whether the change went back by itself: the next points keep less than a third of it.
bool goesBack(const ReplayedPoint &played)
{
    const Values values = played.past->history.values;
    const double sign = signOfWorse(*played.past->series);
    const Values before = values.first(played.index).last(pointsOfHindsight);
    const double level = std::max(sign * before.back(), sign * median(before));
    const double kept = sign * median(values.subspan(played.index + 1, pointsOfHindsight)) - level;
    return kept < sign * (played.value - before.back()) / 3;
}

/// Returns the points to replay for the latest `commitCount` commits, by index on the main line. A
/// point needs enough earlier points to be judged, and enough later ones to check the verdict.
std::map<std::size_t, std::vector<ReplayedPoint>> headsOf(std::span<const PastOfSeries> pasts,
                                                          std::size_t commitCount)
{
    std::map<std::size_t, std::vector<ReplayedPoint>> heads;
    for (const PastOfSeries &past : pasts) {
        const History &history = past.history;
        for (std::size_t i = pointsNeededBy(*past.series);
             i + pointsOfHindsight < history.values.size(); ++i)
            heads[history.places[i]].push_back({&past, i, history.values[i]});
    }
    while (heads.size() > commitCount)
        heads.erase(heads.begin());
    return heads;
}

/// Returns the series that have a point in the last few commits that their machine measured.
std::vector<PastOfSeries> stillMeasured(std::span<const PastOfSeries> pasts)
{
    constexpr std::size_t recentCommits = 20;
    std::map<std::string_view, std::set<std::size_t>> recent;
    for (const PastOfSeries &past : pasts) {
        std::set<std::size_t> &places = recent[past.series->key.machine];
        places.insert(past.history.places.begin(), past.history.places.end());
        while (places.size() > recentCommits)
            places.erase(places.begin());
    }
    std::vector<PastOfSeries> current;
    for (const PastOfSeries &past : pasts) {
        if (!past.history.places.empty()
            && recent[past.series->key.machine].contains(past.history.places.back()))
            current.push_back(past);
    }
    return current;
}

class Tally
{
public:
    void add(std::span<const ReplayedPoint> heads, const std::set<SeriesId> &regressions)
    {
        std::map<std::string_view, Alarms> ofCommit;
        for (const ReplayedPoint &played : heads) {
            const Series &series = *played.past->series;
            Alarms &alarms = ofCommit[series.key.machine];
            if (!regressions.contains(series.id))
                continue;
            alarms.red = 1;
            if (series.kind == Kind::Noisy && goesBack(played)) {
                alarms.wronglyRed = 1;
                ++falseAlarms[series.id];
            }
        }
        Alarms ofComment;
        for (const auto &[machine, alarms] : ofCommit) {
            count(alarms, machines[machine]);
            ofComment.red |= alarms.red;
            ofComment.wronglyRed |= alarms.wronglyRed;
        }
        count(ofComment, all);
    }

    Alarms all;
    std::map<std::string_view, Alarms> machines;
    std::unordered_map<SeriesId, std::size_t> falseAlarms;

private:
    static void count(const Alarms &ofCommit, Alarms &sum)
    {
        ++sum.replayed;
        sum.red += ofCommit.red;
        sum.wronglyRed += ofCommit.wronglyRed;
    }
};

MachineBacktest summaryOf(std::span<const Series *const> ofMachine, const SmallestChanges &smallest,
                          Tally &tally)
{
    const std::string &machine = ofMachine.front()->key.machine;
    MachineBacktest summary{machine, tally.machines[machine]};
    std::map<Kind, std::vector<double>> changes;
    for (const Series *series : ofMachine) {
        const auto change = smallest.find(series->id);
        if (change == smallest.end())
            continue;
        changes[series->kind].push_back(change->second);
        const std::size_t falseAlarms = tally.falseAlarms[series->id];
        if (series->kind == Kind::Noisy && (falseAlarms > 0 || change->second > assumedBand))
            summary.noisiest.push_back({series->key, change->second, falseAlarms});
    }
    if (!changes.empty())
        summary.smallestChange = median(changes.begin()->second);
    std::ranges::stable_sort(summary.noisiest, std::greater(), [](const NoisySeries &series) {
        return std::tuple(series.falseAlarms, series.smallestChange);
    });
    summary.noisiest.resize(std::min(summary.noisiest.size(), noisiestListed));
    return summary;
}

} // namespace

std::optional<double> smallestChange(const SmallestChanges &all, SeriesId series)
{
    const auto found = all.find(series);
    return found == all.end() ? std::nullopt : std::optional(found->second);
}

SmallestChanges smallestChangesOf(std::span<const PastOfSeries> pasts, const Rules &rules)
{
    std::vector<ReplayedPoint> unchanged;
    for (const PastOfSeries &past : pasts) {
        const std::vector<double> &values = past.history.values;
        if (values.size() >= pointsNeededBy(*past.series) && values.back() != 0)
            unchanged.push_back({&past, values.size(), values.back()});
    }
    SmallestChanges changes;
    for (const Row &row : replay(unchanged, rules)) {
        const double absolute = std::max(rules.thresholdsFor(row.series).absolute.value_or(0),
                                         row.series.kind == Kind::Exact ? 1.0 : 0.0);
        changes[row.series.id] = std::max(row.band, absolute / std::abs(*row.base));
    }
    return changes;
}

Backtest backtest(std::span<const PastOfSeries> pasts, const Rules &rules, std::size_t commitCount,
                  Progress &progress)
{
    const std::map<std::size_t, std::vector<ReplayedPoint>> commits = headsOf(pasts, commitCount);
    Tally tally;
    OrderedWork work;
    for (const auto &commit : commits) {
        work.add([&, heads = std::span(commit.second)] {
            std::set<SeriesId> regressions;
            for (const Row &row : replay(heads, rules)) {
                if (row.verdict == Verdict::Regression)
                    regressions.insert(row.series.id);
            }
            return OrderedWork::Outcome{[&, heads, regressions = std::move(regressions)] {
                tally.add(heads, regressions);
                progress.advance("Replaying commits", tally.all.replayed, commits.size());
            }};
        });
    }
    work.finish();

    const std::vector<PastOfSeries> current = stillMeasured(pasts);
    std::map<std::string_view, std::vector<const Series *>> seriesOfMachines;
    for (const PastOfSeries &past : current)
        seriesOfMachines[past.series->key.machine].push_back(past.series);
    const SmallestChanges smallest = smallestChangesOf(current, rules);
    Backtest result{rules.falseAlarmBudget, tally.all};
    for (const auto &[machine, series] : seriesOfMachines)
        result.machines.push_back(summaryOf(series, smallest, tally));
    return result;
}

} // namespace benchtrail
