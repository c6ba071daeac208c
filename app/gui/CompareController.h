#pragma once

#include "app/gui/Worker.h"
#include "app/workflows/comparing/Accept.h"
#include "model/results/Series.h"
#include "views/shell/Requests.h"

#include <QObject>

#include <string>

namespace benchtrail {

class ProjectKeeper;
class Shell;

/// Compares revisions, and accepts their values as goldens.
class CompareController : public QObject
{
public:
    CompareController(Shell &window, ProjectKeeper &project);

    bool isBusy() const { return m_comparer.isBusy() || m_acceptor.isBusy(); }

private:
    void compare(const CompareQuery &query);
    void previewAcceptance(const GoldenOffer &offer, const std::string &reason);

    Shell &m_window;
    ProjectKeeper &m_project;
    /// The acceptance whose diff the dialog shows, and which "Write the goldens" writes.
    Acceptance m_acceptance;
    Worker m_comparer;
    Worker m_acceptor;
};

} // namespace benchtrail
