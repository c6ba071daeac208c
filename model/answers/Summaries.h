#pragma once

#include "model/answers/Trends.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace benchtrail {

/// Returns the geometric mean of the series in each column, as a ratio to the first column. The
/// mean is chained from column to column, so a series that appears, pauses or ends does not move
/// it.
std::vector<double> meanTrend(const Trends &trends, std::span<const SeriesId> series);

struct NetChange
{
    double before = 0;
    double after = 0;
    Direction direction = Direction::Regression;
};

/// For each series, returns the level before its first step or drift at or after the main-line
/// index `begin`, and the level after its last one. A series that is back where it was is left out.
std::unordered_map<SeriesId, NetChange> netChanges(std::span<const Finding> findings,
                                                   const Catalog &catalog, const Rules &rules,
                                                   std::size_t begin);

struct QuietMachine
{
    std::string machine;
    CommitId lastCommit{};
    /// How many commits other machines have measured since `lastCommit`.
    std::size_t missedCommits = 0;
};

/// Returns the machines that have had no runs for more than three times their longest recent pause.
std::vector<QuietMachine> quietMachines(const Catalog &catalog);
/// Returns the indices of the series that have given no value for three times their longest recent
/// pause, although their machine still runs.
std::vector<std::size_t> stoppedSeries(const Catalog &catalog);

} // namespace benchtrail
