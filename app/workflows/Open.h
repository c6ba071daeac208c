#pragma once

#include "model/Files.h"
#include "model/Progress.h"
#include "model/config/Project.h"

#include <memory>

namespace benchtrail {

struct OpenProject
{
    Project project;
    std::vector<std::string> warnings;
    /// Holds the database of results that were opened without being imported anywhere.
    std::shared_ptr<ScratchFolder> scratch;
};

/// Opens a project, a database, or a result file or folder, which is read into a temporary
/// database. An empty path means the project around the current folder.
OpenProject openPath(const std::filesystem::path &path, const ProjectFiles &files,
                     Progress &progress);

} // namespace benchtrail
