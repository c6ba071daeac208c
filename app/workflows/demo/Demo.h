#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

namespace benchtrail {

std::filesystem::path defaultDemoFolder();

/// Writes a synthetic project into a folder that is empty or holds the demo already, and imports
/// it as a user would. An empty `databaseFile` means the project's own.
Project makeDemo(const std::filesystem::path &folder, const std::filesystem::path &databaseFile,
                 Progress &progress);

} // namespace benchtrail
