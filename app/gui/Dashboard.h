#pragma once

#include "app/gui/Worker.h"
#include "app/workflows/Open.h"
#include "views/Shell.h"

namespace benchtrail {

/// Answers the requests of the window by running workflows in the background. Each job opens a
/// database connection of its own.
class Dashboard
{
public:
    Dashboard();

    Shell &window() { return m_window; }

    /// See openPath().
    void open(const std::filesystem::path &path, const ProjectFiles &files = {});

private:
    using Opener = std::function<OpenProject(Progress &)>;

    void openAnew(Opener opener);
    void load();
    void loadModel();
    void compare(const QString &base, const QString &head);
    void save(const QString &file, const QString &text);

    Shell m_window;
    Opener m_opener;
    OpenProject m_opened;
    // The workers come last, so that their jobs end before what they use is destroyed.
    Worker m_projectWorker;
    Worker m_modelWorker;
    Worker m_compareWorker;
    Worker m_saveWorker;
    /// Goes first of all, since a window still sends signals while it is destroyed.
    QObject m_listener;
};

} // namespace benchtrail
