#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// The arguments of `benchtrail plot`.
struct PlotOrder
{
    std::string glob;
    std::string file;
    std::string machines = "*";
    std::string axis = "commits";
    std::string scale = "absolute";
    std::string theme = "light";
    std::optional<int> days;
    std::optional<int> width;
    /// If these are set, a sweep is drawn rather than a history.
    std::string sweptKey;
    std::string ratioKey;
    std::vector<std::string> revisions;
};

/// Runs benchtrail-gui to draw the plot into a file. It needs no display.
void drawPlot(const Project &project, const PlotOrder &order, Progress &progress);

} // namespace benchtrail
