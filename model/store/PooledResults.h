#pragma once

#include "model/results/Run.h"

namespace benchtrail {

/// The results of a series and its aliases at a commit. Samples of different pins or conditions
/// never pool: those that agree with the commit win, then a clean tree's, then the latest run's.
struct PooledResults
{
    Samples samples;
    /// The run that stands for them all.
    RunId run{};
    bool contradictsPin = false;
    /// Every run that gave samples.
    std::vector<RunId> runs;
    /// The median of each, where several gave values.
    std::vector<double> runValues;
    /// For SampleReader::tagsOf().
    std::int64_t tagSet = 0;
};

} // namespace benchtrail
