#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

/// The things found in a folder that a config could name. Paths are relative to that folder.
struct Survey
{
    bool isRepository = false;
    std::vector<std::string> resultsBranches;
    /// The top-level files and folders that hold results, each with its guessed path pattern, which
    /// may be empty.
    std::map<std::string, std::string> results;
    /// The guessed path pattern of each results branch, which may be empty.
    std::map<std::string, std::string> patternsOfBranches;
    std::set<std::string> goldens;
    /// The paths of submodules and of files that hold a revision, keyed by a suggested tag name.
    std::map<std::string, std::string> pins;
};

/// Looks at a limited number of files, breadth first, so that it is quick in a large checkout.
Survey surveyFolder(const std::filesystem::path &folder, Progress &progress);

} // namespace benchtrail
