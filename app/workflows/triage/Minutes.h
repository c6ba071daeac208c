#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <filesystem>
#include <string>

namespace benchtrail {

enum class Pictures { No, Yes };

/// Returns the minutes of the current meeting, in Markdown. `file` is where the caller will save
/// them; pictures are written to a folder beside it.
std::string draftMinutes(const Project &project, const std::filesystem::path &file,
                         Pictures pictures, Progress &progress);

} // namespace benchtrail
