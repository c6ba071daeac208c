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

/// What a store holds, to show what an import made of some files.
struct Tallies
{
    /// These count runs. The newest commit comes first.
    std::vector<Tally> formats;
    std::vector<Tally> machines;
    std::vector<Tally> commits;
    /// This counts series.
    std::vector<Tally> benchmarks;
    std::string firstFile;
};

Tallies loadTallies(Store &store);

/// Each part changes whenever that kind of fact does, and at no other time.
struct StoreStamp
{
    std::string results;
    std::size_t decisionCount = 0;
};

StoreStamp stampOf(Store &store);

} // namespace benchtrail
