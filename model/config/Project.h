#pragma once

#include "model/config/Config.h"

namespace benchtrail {

/// Where a project's files are, and its config.
struct Project
{
    std::filesystem::path root;
    std::filesystem::path databaseFile;
    Config config;
    /// The folder that holds bare local mirrors of the repositories given by URL.
    std::filesystem::path mirrors;
    /// This file need not exist.
    std::filesystem::path configFile;

    std::string name() const;
    /// Replaces the config's golden paths with these, which are relative to the current folder. An
    /// empty list changes nothing.
    void useGoldens(const std::vector<std::string> &paths);
};

/// The files that the user named with --db and --config. An empty path is searched for.
struct ProjectFiles
{
    std::filesystem::path database;
    std::filesystem::path config;
};

/// Whether the folder itself has a config or a database.
bool isProjectRoot(const std::filesystem::path &folder);

/// As findProject(), but without reading the config.
Project locateProject(const std::filesystem::path &start, const ProjectFiles &named);

/// Searches `start` and its parents for a project, and reads its config. If none is found, `start`
/// itself is the project's root.
Project findProject(const std::filesystem::path &start, const ProjectFiles &named = {});

} // namespace benchtrail
