#pragma once

#include "app/gui/Worker.h"
#include "model/results/Commit.h"

#include <QObject>

namespace benchtrail {

class ProjectKeeper;
struct Context;

/// Records decisions, and writes and publishes what comes of them.
class TriageController : public QObject
{
public:
    TriageController(Context &context, ProjectKeeper &project);

    bool isBusy() const { return m_reporter.isBusy(); }

private:
    void addIncident();
    void copyBugReport();

    Context &m_context;
    ProjectKeeper &m_project;
    Worker m_reporter;
};

} // namespace benchtrail
