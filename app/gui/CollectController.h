#pragma once

#include "app/gui/Worker.h"
#include "app/workflows/project/Open.h"
#include "model/config/Suites.h"

#include <QObject>

namespace benchtrail {

class CollectScreen;
class ProjectKeeper;
class Shell;
struct CollectOrder;

/// Runs collections, A/B and bisection for the Collect screen.
class CollectController : public QObject
{
public:
    CollectController(Shell &window, ProjectKeeper &project);

    bool isBusy() const { return m_offerer.isBusy() || m_collector.isBusy(); }

private:
    void offer();
    void start(const CollectOrder &order);

    CollectScreen &m_screen;
    ProjectKeeper &m_project;
    /// The project and the suites as the screen last showed them. These are what runs, even if the
    /// config has changed since.
    OpenProject m_shown;
    std::vector<Suite> m_suites;
    Worker m_offerer;
    Worker m_collector;
};

} // namespace benchtrail
