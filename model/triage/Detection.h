#pragma once

#include "model/config/Rules.h"
#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

namespace benchtrail {

/// Raised whenever detection could answer differently, which discards stored findings.
inline constexpr int detectorVersion = 2;

/// Detection reads a series window by window. A checkpoint is where its last window began:
/// whatever is appended later, going on from there gives the same as starting over.
struct Checkpoint
{
    std::size_t windowStart = 0;
    /// Earlier windows have already ruled on this many values of the window.
    std::size_t overlap = 0;
    /// How many values, from the first, those windows depended on.
    std::size_t valuesRead = 0;
};

struct Detection
{
    /// In order of history.
    std::vector<Change> changes;
    /// How many of the changes lie before the checkpoint, where appending cannot alter them.
    std::size_t settledCount = 0;
    Checkpoint checkpoint;
};

/// To go on from a checkpoint, pass the values from its `windowStart` and its `overlap`.
Detection detectChanges(Values values, const Series &series, const Thresholds &thresholds,
                        std::size_t overlap = 0);

} // namespace benchtrail
