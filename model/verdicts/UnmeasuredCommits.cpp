#include "model/verdicts/UnmeasuredCommits.h"

#include "model/statistics/Change.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

/// How many later runs are searched for a value. One from much later says little about the commits
/// before the merge base.
constexpr std::size_t runsLookedAhead = 5;

std::optional<double> nextValueOf(const Series &series, std::span<const Commit> after,
                                  const Catalog &catalog, BaselineHistory &history)
{
    const Series *stored = storedSeries(catalog, series);
    const auto measured = catalog.coverage.find(series.key.machine);
    if (!stored || measured == catalog.coverage.end())
        return std::nullopt;
    std::size_t looked = 0;
    for (const Commit &commit : after) {
        if (!measured->second.contains(commit.id))
            continue;
        const std::optional<Measurement> next = history.measurementAt(commit, *stored);
        if (next && next->samples.status == Status::Ok && !next->contradictsPin)
            return next->samples.point().value;
        if (++looked == runsLookedAhead)
            break;
    }
    return std::nullopt;
}

void weigh(Row &row, double next)
{
    const double sign = *row.head > *row.base ? 1 : -1;
    const double ofTarget = (next - *row.base) * sign;
    const double beyondTarget = (*row.head - next) * sign;
    row.changeOfTarget = relativeChange(*row.base, next).value_or(0);
    // The target branch must account for at least half of the move. Otherwise noise in its next
    // value could excuse a change that barely left the band.
    if (ofTarget >= beyondTarget && beyondTarget <= row.band * std::abs(next)) {
        row.verdict = Verdict::Inconclusive;
        row.note = RowNote::TargetMovedAsFar;
        row.offersAccept = false;
        row.isSuspicious = false;
    } else if (row.verdict != Verdict::Inconclusive && ofTarget > row.band * std::abs(*row.base)) {
        row.note = RowNote::TargetMovedPartly;
    }
}

} // namespace

void weighUnmeasuredCommits(Comparison &comparison, const MergeBaseGap &gap, const Catalog &catalog,
                            BaselineHistory &history)
{
    for (Row &row : comparison.rows) {
        const auto distance = gap.distances.find(row.baseCommit);
        const bool hasMoved = row.verdict == Verdict::Regression
                              || row.verdict == Verdict::Improvement
                              || row.note == RowNote::WorthRerun;
        if (!hasMoved || distance == gap.distances.end() || distance->second == 0)
            continue;
        if (const std::optional<double> next = nextValueOf(row.series, gap.after, catalog, history))
            weigh(row, *next);
        else
            row.unmeasuredCommits = distance->second;
    }
    sortWorstFirst(comparison.rows);
}

} // namespace benchtrail
