#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <filesystem>

namespace benchtrail {

struct SiteSummary
{
    std::size_t modelCount = 0;
    std::size_t incidentCount = 0;
};

/// Writes a static site into the folder. It replaces an earlier benchtrail site there, and leaves
/// other files alone. Throws InputError if the folder has the index.html of another site.
SiteSummary writeSite(const Project &project, const std::filesystem::path &folder,
                      Progress &progress);

} // namespace benchtrail
