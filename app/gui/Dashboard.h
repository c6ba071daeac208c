#pragma once

#include "model/config/Project.h"
#include "views/shell/Shell.h"

#include <filesystem>
#include <memory>

namespace benchtrail {

/// Answers the requests of the window by running workflows in the background. Each job opens a
/// database connection of its own.
class Dashboard
{
public:
    Dashboard();
    ~Dashboard();

    Shell &window() { return m_window; }
    /// Opens a path as openPath() does, except that a git repository which is not a project is
    /// offered for import.
    void open(const std::filesystem::path &path, const ProjectFiles &files = {});
    /// True while any background job is still running.
    bool isBusy() const;

private:
    struct Parts;

    Shell m_window;
    /// Declared after the window, so that the controllers' jobs end before the window is destroyed.
    std::unique_ptr<Parts> m_parts;
};

} // namespace benchtrail
