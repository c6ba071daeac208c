#pragma once

#include "model/config/Rules.h"

#include <filesystem>

namespace benchtrail {

inline constexpr const char *configFileName = "benchtrail.toml";

/// The contents of benchtrail.toml. Every setting has a default.
struct Config
{
    std::string name;
    /// Marks made-up data in the window and in every report.
    bool isSynthetic = false;
    /// The source repository, as an absolute path, or empty.
    std::filesystem::path source;
    /// Empty to use the repository's own main branch.
    std::string mainBranch;
    /// Which tags are releases.
    std::string releaseTags = "v*";
    /// IREE's golden files or folders of them, relative to the project. Empty to look where IREE
    /// keeps them.
    std::vector<std::string> goldens;
    Rules rules;
};

Config readConfig(const std::filesystem::path &file);

} // namespace benchtrail
