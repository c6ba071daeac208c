#pragma once

#include "model/config/Config.h"

namespace benchtrail {

/// Where a project's files are, and its config.
struct Project
{
    std::filesystem::path root;
    std::filesystem::path databaseFile;
    Config config;
    /// The folder of the bare repositories that stand in for URLs.
    std::filesystem::path mirrors;
    /// It need not exist.
    std::filesystem::path configFile;

    std::string name() const;
    /// Unless there are none, these paths, given from the current folder, replace the config's.
    void useGoldens(const std::vector<std::string> &paths);
};

/// The files that the user named; empty ones are looked for.
struct ProjectFiles
{
    std::filesystem::path database;
    std::filesystem::path config;
};

/// Whether the folder itself has a config or a database.
bool isProjectRoot(const std::filesystem::path &folder);

/// As findProject(), but without reading the config.
Project locateProject(const std::filesystem::path &start, const ProjectFiles &named);

/// Looks from `start` upward. With nothing found, the project is `start` itself.
Project findProject(const std::filesystem::path &start, const ProjectFiles &named = {});

} // namespace benchtrail
