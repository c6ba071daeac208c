#pragma once

#include "app/gui/Worker.h"
#include "model/answers/ImportPreview.h"

#include <QObject>

#include <filesystem>
#include <string>

namespace benchtrail {

class ProjectKeeper;
class Shell;

/// Takes a source from being opened, through its preview, to being imported.
class ImportController : public QObject
{
public:
    ImportController(Shell &window, ProjectKeeper &project);

    void offer(const std::string &location);
    bool isBusy() const { return m_worker.isBusy(); }

private:
    void import(const ImportPlan &plan);
    /// The open project, if results may go there.
    std::filesystem::path currentFolder() const;

    Shell &m_window;
    ProjectKeeper &m_project;
    Worker m_worker;
    bool m_isOffering = false;
};

} // namespace benchtrail
