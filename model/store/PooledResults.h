#pragma once

#include "model/results/Run.h"

namespace benchtrail {

/// The pooled results of a series and its aliases at one commit. Samples of different pins or
/// conditions never pool, so one group of runs is chosen. Runs that agree with the commit's pins
/// are preferred, then runs of a clean working tree, then the latest run.
struct PooledResults
{
    Samples samples;
    /// The chosen run, whose tags represent the group.
    RunId run{};
    bool contradictsPin = false;
    /// Every run that gave samples.
    std::vector<RunId> runs;
    /// The median of each execution, if several runs were pooled.
    std::vector<double> runValues;
    /// The id of the chosen result's tag set, or 0. SampleReader::tagsOf() reads it.
    std::int64_t tagSet = 0;
};

} // namespace benchtrail
