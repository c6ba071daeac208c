#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

/// What a folder holds that a config could name. Paths are relative to it.
struct Survey
{
    bool isRepository = false;
    std::vector<std::string> resultsBranches;
    /// Files of the folder itself, and the folders in it that hold some.
    std::set<std::string> results;
    /// By branch or folder, where the paths say the commit or the machine.
    std::map<std::string, std::string> patternsOfBranches;
    std::map<std::string, std::string> patternsOfFolders;
    std::set<std::string> goldens;
    /// The submodules, and the files that hold a revision, by a name for their tag.
    std::map<std::string, std::string> pins;
};

/// Looks at a bounded number of files, nearest first, so that it is quick in a large checkout.
Survey surveyFolder(const std::filesystem::path &folder, Progress &progress);

} // namespace benchtrail
