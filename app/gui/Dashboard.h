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
    /// A repository is offered for import; for the rest, see openPath().
    void open(const std::filesystem::path &path, const ProjectFiles &files = {});
    /// Whether any answer is still to come.
    bool isBusy() const;

private:
    struct Parts;

    Shell m_window;
    /// After the window, so that their jobs end before it is destroyed.
    std::unique_ptr<Parts> m_parts;
};

} // namespace benchtrail
