#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

struct InitSummary
{
    std::filesystem::path file;
    /// A phrase for each thing that was found and written.
    std::vector<std::string> found;
};

/// Writes a commented config from what lies in its folder. Throws InputError if there is one.
InitSummary initProject(const std::filesystem::path &configFile, Progress &progress);

} // namespace benchtrail
