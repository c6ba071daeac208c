#pragma once

#include "model/results/Commit.h"

#include <vector>

namespace benchtrail {

/// The ok values of a series along a stretch of the main line.
struct Trend
{
    std::vector<CommitId> commits;
    std::vector<double> values;
};

} // namespace benchtrail
