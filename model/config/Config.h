#pragma once

#include "model/config/CustomFormats.h"
#include "model/config/Rules.h"
#include "model/results/ResultSource.h"

#include <filesystem>

namespace benchtrail {

inline constexpr const char *configFileName = "benchtrail.toml";

/// What the columns of some tables stand for.
struct TableSettings
{
    /// A glob on the file's path.
    std::string files = "*";
    ColumnSettings columns;
};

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
    /// A glob for the git tags that are releases.
    std::string releaseTags = "v*";
    /// IREE's golden files, or folders of them, relative to the project. If empty, IREE's usual
    /// locations are searched.
    std::vector<std::string> goldens;
    /// The web page of a commit, with {commit} for its hash. If empty, it is derived from the
    /// source repository's origin remote.
    std::string commitUrl;
    /// The sources that `sync` reads, in addition to those that were imported. Paths are absolute.
    std::vector<ResultSource> results;
    /// The results branch that the team publishes to. It is also listed in `results`.
    std::optional<ResultSource> team;
    Rules rules;
    std::vector<CustomFormat> formats;
    /// In the config's order. For each column, the last entry that names it wins.
    std::vector<TableSettings> tables;
};

Config readConfig(const std::filesystem::path &file);
/// Parses `text` as if it were the contents of `file`.
Config parseConfig(const std::string &text, const std::filesystem::path &file);

} // namespace benchtrail
