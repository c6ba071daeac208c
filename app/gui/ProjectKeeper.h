#pragma once

#include "app/gui/Worker.h"
#include "app/workflows/importing/Import.h"
#include "app/workflows/importing/Sync.h"
#include "app/workflows/project/Open.h"
#include "model/answers/ProjectSettings.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"
#include "model/triage/Finding.h"

#include <QObject>
#include <QString>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

class QTimer;

namespace benchtrail {

class Shell;
struct ProjectUpdate;

/// Opens a project and keeps the window up to date with it, both after a change that the user
/// requested and after a change on disk.
class ProjectKeeper : public QObject
{
public:
    using Opener = std::function<OpenProject(Progress &)>;
    /// What to tell the user after a change.
    struct Outcome
    {
        std::string message;
        std::vector<std::string> warnings;
    };
    using Change = std::function<Outcome(const Project &, Progress &)>;

    explicit ProjectKeeper(Shell &window);

    void open(Opener opener);
    /// Queues a change. Changes run one after another, so that none is lost.
    void change(Change change) { enqueue(std::move(change), Reach::Everything); }
    /// Queues a change that only adds to the triage log, so that the results need not be reloaded.
    void decide(Change change) { enqueue(std::move(change), Reach::Decisions); }

    const OpenProject &opened() const { return m_opened; }
    bool isBusy() const { return m_worker.isBusy() || m_saver.isBusy(); }

private:
    struct Stamps
    {
        std::string sources;
        ContentStamp contents;
    };
    /// What a change may have touched.
    enum class Reach { Decisions, Sources, Everything };
    /// What the last read found. A new agenda can be made from it without reloading the results.
    struct Basis
    {
        ContentStamp stamp;
        std::shared_ptr<const ProjectSettings> settings;
        std::shared_ptr<const Catalog> catalog;
        std::shared_ptr<const std::vector<Finding>> detected;
    };

    /// Reads the parts that may have changed, and brings `basis` up to date with them.
    static ProjectUpdate read(const OpenProject &opened, Reach reach, Basis &basis,
                              Progress &progress);
    void enqueue(Change change, Reach reach);
    void load(Opener opener, Change change, Reach reach);
    void deliver(const OpenProject &opened, const ProjectUpdate &parts, const Outcome &outcome);
    void fail(const QString &problem);
    void startNext();
    void checkDisk();

    Shell &m_window;
    Opener m_opener;
    OpenProject m_opened;
    /// Empty until a project is open.
    std::optional<Stamps> m_stamps;
    Basis m_basis;
    std::deque<std::pair<Change, Reach>> m_waiting;
    QTimer *m_watch;
    Worker m_worker;
    Worker m_watcher;
    Worker m_saver;
};

/// Turns an import's summary into a message such as "3 runs added.", with its errors and warnings.
ProjectKeeper::Outcome outcomeOf(ImportSummary summary);

} // namespace benchtrail
