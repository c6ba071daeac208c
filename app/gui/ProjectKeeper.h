#pragma once

#include "app/gui/Worker.h"
#include "app/workflows/importing/Import.h"
#include "app/workflows/project/Open.h"
#include "model/answers/Overview.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <QObject>
#include <QString>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

class QTimer;

namespace benchtrail {

class Shell;

/// Opens a project, and keeps the window's overview of it current: after a change that was asked
/// for, and after one on disk.
class ProjectKeeper : public QObject
{
public:
    using Opener = std::function<OpenProject(Progress &)>;
    /// Changes the project, and gives what to tell the user.
    struct Outcome
    {
        std::string message;
        std::vector<std::string> warnings;
    };
    using Change = std::function<Outcome(const Project &, Progress &)>;

    explicit ProjectKeeper(Shell &window);

    void open(Opener opener);
    /// Changes wait for one another, so that none is lost.
    void change(Change change);

    const OpenProject &opened() const { return m_opened; }
    bool isBusy() const { return m_worker.isBusy() || m_saver.isBusy(); }

private:
    struct Stamps
    {
        std::string sources;
        std::string contents;
    };

    void load(Opener opener, Change change);
    void deliver(const OpenProject &opened, const std::shared_ptr<const Overview> &overview,
                 const Outcome &outcome);
    void fail(const QString &problem);
    void startNext();
    void checkDisk();

    Shell &m_window;
    Opener m_opener;
    OpenProject m_opened;
    /// Nothing until a project is open.
    std::optional<Stamps> m_stamps;
    std::deque<Change> m_waiting;
    QTimer *m_watch;
    Worker m_worker;
    Worker m_watcher;
    Worker m_saver;
};

/// "3 runs added." with the warnings and errors of an import.
ProjectKeeper::Outcome outcomeOf(ImportSummary summary);

} // namespace benchtrail
