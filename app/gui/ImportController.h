#pragma once

#include "app/gui/Worker.h"
#include "model/answers/ImportPreview.h"

#include <QObject>

#include <filesystem>
#include <string>

namespace benchtrail {

class ProjectKeeper;
class Shell;

/// Drives the Import screen: suggests a plan for a source, previews it, and imports it.
class ImportController : public QObject
{
public:
    ImportController(Shell &window, ProjectKeeper &project);

    void offer(const std::string &location);
    bool isBusy() const { return m_worker.isBusy(); }

private:
    void import(const ImportPlan &plan);
    /// The folder of the open project. Empty if none is open, or if it is temporary or synthetic.
    std::filesystem::path currentFolder() const;

    Shell &m_window;
    ProjectKeeper &m_project;
    Worker m_worker;
    bool m_isOffering = false;
};

} // namespace benchtrail
