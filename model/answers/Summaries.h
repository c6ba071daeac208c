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

/// The geometric mean of some series in each column, as a ratio to the first. It is chained from
/// column to column, so that a series that appears, pauses or ends does not move it.
std::vector<double> meanTrend(const Trends &trends, std::span<const SeriesId> series);

struct NetChange
{
    double before = 0;
    double after = 0;
    Direction direction = Direction::Regression;
};

/// For each series, its level before its first step or drift after an index of the main line, and
/// after its last. A series that is back where it was has none.
std::unordered_map<SeriesId, NetChange> netChanges(std::span<const Finding> findings,
                                                   const Catalog &catalog, const Rules &rules,
                                                   std::size_t begin);

struct QuietMachine
{
    std::string machine;
    CommitId lastCommit{};
    /// The commits that others have measured since.
    std::size_t missedCommits = 0;
};

/// The machines whose silence has lasted three times their longest recent pause.
std::vector<QuietMachine> quietMachines(const Catalog &catalog);
/// Likewise the series, as indices, that give no value although their machine goes on running.
std::vector<std::size_t> stoppedSeries(const Catalog &catalog);

} // namespace benchtrail
