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

/// Writes a commented config based on what its folder holds. Throws InputError if the file exists.
InitSummary initProject(const std::filesystem::path &configFile, Progress &progress);

} // namespace benchtrail
