#pragma once

#include "model/config/Rules.h"
#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

namespace benchtrail {

/// Increase this whenever detection could give a different answer. Doing so discards the stored
/// findings.
inline constexpr int detectorVersion = 2;

/// Detection reads a series one window at a time, and a checkpoint records where the last window
/// began. After values are appended, resuming from the checkpoint gives the same result as starting
/// over.
struct Checkpoint
{
    std::size_t windowStart = 0;
    /// How many values at the start of this window were already decided by earlier windows.
    std::size_t overlap = 0;
    /// How many values, counted from the first, the earlier windows read. A change to any of them
    /// invalidates the checkpoint.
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

/// Detects the steps and drifts in a series' values. To resume from a checkpoint, pass the values
/// from its `windowStart` on, and its `overlap`.
Detection detectChanges(Values values, const Series &series, const Thresholds &thresholds,
                        std::size_t overlap = 0);

} // namespace benchtrail
