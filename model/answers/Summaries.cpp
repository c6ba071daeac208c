#include "model/answers/Summaries.h"

#include "model/results/Timeline.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace benchtrail {

namespace {

constexpr std::size_t pausesOfSilence = 3;
constexpr std::size_t fewestMissed = 3;

/// Returns the sorted main-line indices of the measured commits.
std::vector<std::size_t> runsOf(const std::set<CommitId> &measured, const Timeline &timeline)
{
    std::vector<std::size_t> indices;
    for (const CommitId commit : measured) {
        if (const std::size_t index = timeline.indexOf(commit).value();
            index < timeline.mainLine().size())
            indices.push_back(index);
    }
    std::ranges::sort(indices);
    return indices;
}

/// One series' contribution to a mean in which its weight changes over time. Each range of levels
/// keeps the weight that it had when the series first crossed it, so that moving away and back adds
/// up to zero.
class Contribution
{
public:
    /// Moves the series to a new level, and returns the change in its contribution.
    double moveTo(double level, double weight)
    {
        const auto above = std::ranges::lower_bound(m_knots, level, {}, &Knot::level);
        double sum = 0;
        if (above == m_knots.end() || above == m_knots.begin()) {
            if (!m_knots.empty()) {
                const Knot &edge = above == m_knots.end() ? m_knots.back() : m_knots.front();
                sum = edge.sum + weight * (level - edge.level);
            }
            if (above == m_knots.end() || above->level != level)
                m_knots.insert(above, {level, sum});
        } else {
            const Knot &below = *std::prev(above);
            sum = std::lerp(below.sum, above->sum,
                            (level - below.level) / (above->level - below.level));
        }
        return sum - std::exchange(m_sum, sum);
    }

private:
    struct Knot
    {
        double level = 0;
        double sum = 0;
    };

    /// Each level that was a new minimum or maximum when the series reached it, sorted by level.
    std::vector<Knot> m_knots;
    double m_sum = 0;
};

} // namespace

std::vector<double> meanTrend(const Trends &trends, std::span<const SeriesId> series)
{
    const auto isMeasured = [](float value) { return value > 0; };
    std::vector<const std::vector<float> *> rows;
    std::vector<double> active(trends.columnCount);
    for (const SeriesId id : series) {
        const auto found = trends.columns.find(id);
        if (found == trends.columns.end())
            continue;
        const std::vector<float> &values = *rows.emplace_back(&found->second);
        const auto first = std::ranges::find_if(values, isMeasured) - values.begin();
        const auto end = values.rend() - std::find_if(values.rbegin(), values.rend(), isMeasured);
        for (auto column = first + 1; column < end; ++column)
            ++active[static_cast<std::size_t>(column)];
    }
    std::vector<double> moves(trends.columnCount);
    for (const std::vector<float> *values : rows) {
        Contribution contribution;
        for (std::size_t column = 0; column < values->size(); ++column) {
            if (isMeasured((*values)[column]))
                moves[column] += contribution.moveTo(std::log((*values)[column]),
                                                     1 / std::max(active[column], 1.0));
        }
    }
    std::vector<double> ratios(trends.columnCount);
    double level = 0;
    for (std::size_t column = 0; column < ratios.size(); ++column) {
        level += moves[column];
        ratios[column] = std::exp(level);
    }
    return ratios;
}

std::unordered_map<SeriesId, NetChange> netChanges(std::span<const Finding> findings,
                                                   const Catalog &catalog, const Rules &rules,
                                                   std::size_t begin)
{
    const auto indexOf = [&](const Finding *finding) {
        return catalog.timeline.indexOf(finding->commit);
    };
    std::unordered_map<SeriesId, std::pair<const Finding *, const Finding *>> ends;
    for (const Finding &finding : findings) {
        if (finding.type == FindingType::Golden || indexOf(&finding) < begin)
            continue;
        auto &[first, last] = ends.try_emplace(finding.series, &finding, &finding).first->second;
        first = indexOf(&finding) < indexOf(first) ? &finding : first;
        last = indexOf(&finding) > indexOf(last) ? &finding : last;
    }
    std::unordered_map<SeriesId, NetChange> changes;
    for (const Series &series : catalog.series) {
        const auto found = ends.find(series.id);
        if (found == ends.end())
            continue;
        const double before = found->second.first->before;
        const double after = found->second.second->after;
        if (rules.thresholdsFor(series).exceededBy(before, after, defaultThreshold(series)))
            changes[series.id] = {before, after, directionOf(before, after, series.better)};
    }
    return changes;
}

std::vector<QuietMachine> quietMachines(const Catalog &catalog)
{
    constexpr std::size_t looked = 20;
    const std::span<const Commit> mainLine = catalog.timeline.mainLine();
    std::vector<QuietMachine> quiet;
    for (const auto &[machine, measured] : catalog.coverage) {
        const std::vector<std::size_t> runs = runsOf(measured, catalog.timeline);
        if (runs.size() < 2)
            continue;
        std::size_t pause = 1;
        for (std::size_t i = runs.size() - std::min(runs.size(), looked); i + 1 < runs.size(); ++i)
            pause = std::max(pause, runs[i + 1] - runs[i]);
        if (const std::size_t missed = mainLine.size() - 1 - runs.back();
            missed > pausesOfSilence * pause)
            quiet.push_back({machine, mainLine[runs.back()].id, missed});
    }
    return quiet;
}

std::vector<std::size_t> stoppedSeries(const Catalog &catalog)
{
    std::map<std::string_view, std::vector<std::size_t>> runsByMachine;
    for (const auto &[machine, measured] : catalog.coverage)
        runsByMachine[machine] = runsOf(measured, catalog.timeline);
    std::vector<std::size_t> stopped;
    for (std::size_t i = 0; i < catalog.series.size(); ++i) {
        const Series &series = catalog.series[i];
        if (!series.latestCommit || series.isMuted)
            continue;
        const std::size_t last = catalog.timeline.indexOf(*series.latestCommit).value_or(SIZE_MAX);
        const std::vector<std::size_t> &runs = runsByMachine[series.key.machine];

        const auto missed =
            static_cast<std::size_t>(runs.end() - std::ranges::upper_bound(runs, last));
        if (missed >= fewestMissed && runs.back() - last >= pausesOfSilence * series.longestGap)
            stopped.push_back(i);
    }
    return stopped;
}

} // namespace benchtrail
