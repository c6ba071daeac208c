#pragma once

#include "app/workflows/comparing/Sweeping.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "views/plots/Scene.h"

#include <filesystem>
#include <optional>
#include <string>

namespace benchtrail {

struct PlotRequest
{
    std::string glob = "*";
    std::string machines = "*";
    std::filesystem::path file;
    PlotOptions options;
    std::optional<int> days;
    int width = 1200;
};

/// Plots each matching model into `request.file`, with its machines overlaid on one another.
void writePlots(const Project &project, const PlotRequest &request, Progress &progress);

/// Plots a sweep. Only `file` and `width` of `request` are used.
void writeSweep(const Project &project, const SweepRequest &sweep, const PlotRequest &request,
                Progress &progress);

} // namespace benchtrail
