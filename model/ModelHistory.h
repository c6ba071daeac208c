#pragma once

#include "model/Finding.h"
#include "model/Golden.h"
#include "model/analysis/Levels.h"

namespace benchtrail {

struct SeriesHistory
{
    Series series;
    /// In the order of the timeline.
    std::vector<Point> points;
    /// Those of them that are ok and on the main line; the levels index into these.
    std::vector<Point> trend;
    std::vector<Level> levels;
    /// In order of history.
    std::vector<Finding> findings;
    std::vector<GoldenStep> goldens;
};

/// All that is plotted for one model on one machine.
struct ModelHistory
{
    std::string benchmark;
    std::string machine;
    std::vector<SeriesHistory> series;
};

} // namespace benchtrail
