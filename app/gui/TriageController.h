#pragma once

#include "app/gui/Worker.h"
#include "model/results/Commit.h"

#include <QObject>

namespace benchtrail {

class ProjectKeeper;
struct WindowState;

/// Records and publishes triage decisions, and writes minutes and bug reports.
class TriageController : public QObject
{
public:
    TriageController(WindowState &state, ProjectKeeper &project);

    bool isBusy() const { return m_reporter.isBusy(); }

private:
    void addIncident();
    void copyBugReport();

    WindowState &m_state;
    ProjectKeeper &m_project;
    Worker m_reporter;
};

} // namespace benchtrail
