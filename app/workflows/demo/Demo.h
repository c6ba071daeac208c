#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

namespace benchtrail {

std::filesystem::path defaultDemoFolder();

/// Writes a synthetic project into a folder that is empty or already holds the demo, and imports it
/// as a user would. If `databaseFile` is empty, the project's default database is used.
Project makeDemo(const std::filesystem::path &folder, const std::filesystem::path &databaseFile,
                 Progress &progress);

} // namespace benchtrail
