#pragma once

#include "model/answers/ImportPreview.h"
#include "model/results/Timeline.h"
#include "model/store/Store.h"

#include <string>
#include <vector>

namespace benchtrail {

struct MachineSummary
{
    std::string machine;
    std::size_t runCount = 0;
    std::size_t runsOffMain = 0;
};

std::vector<MachineSummary> loadMachines(Store &store);
Order loadOrder(Store &store);

/// Counts of what a store holds, for the preview of an import.
struct Tallies
{
    /// The number of runs for each format, machine and commit. The newest commit comes first.
    std::vector<Tally> formats;
    std::vector<Tally> machines;
    std::vector<Tally> commits;
    /// The number of series for each benchmark.
    std::vector<Tally> benchmarks;
    std::string firstFile;
};

Tallies loadTallies(Store &store);

/// A cheap way to detect changes to the store. `results` changes only when the results do, and
/// `decisionCount` only when a decision is added.
struct StoreStamp
{
    std::string results;
    std::size_t decisionCount = 0;
};

StoreStamp stampOf(Store &store);

} // namespace benchtrail
