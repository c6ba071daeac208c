#pragma once

#include "model/base/Files.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace benchtrail {

struct OpenProject
{
    Project project;
    std::vector<std::string> warnings;
    /// Holds the temporary database when result files were opened directly. Null for a real
    /// project.
    std::shared_ptr<ScratchFolder> scratch;
    /// The path of those result files.
    std::filesystem::path location;

    /// Reads the config again.
    void reload();
    /// The arguments with which `benchtrail open` reopens this project, quoted for a shell.
    std::string openArguments() const;
};

/// True if the path is a project's folder, config or database, rather than results to import.
bool isProject(const std::filesystem::path &path);

/// Opens a project, or reads a result file, folder or archive into a temporary database. An empty
/// path means the project around the current folder.
OpenProject openPath(const std::filesystem::path &path, const ProjectFiles &files,
                     Progress &progress);

/// Returns the project whose root is exactly this folder, and creates its database if there is no
/// project yet.
Project projectIn(const std::filesystem::path &folder);
/// Returns the project folder for results that are imported while no project is open.
std::filesystem::path defaultProjectFolder(const std::string &location);

} // namespace benchtrail
