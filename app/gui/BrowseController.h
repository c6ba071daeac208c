#pragma once

#include "app/gui/Worker.h"
#include "model/answers/Overview.h"
#include "model/config/Rules.h"
#include "views/shell/Loaded.h"

#include <QObject>

#include <memory>
#include <optional>

namespace benchtrail {

class ProjectKeeper;
class Shell;
struct Context;

/// Loads what the selection calls for, and tries and saves rules.
class BrowseController : public QObject
{
public:
    BrowseController(Shell &window, ProjectKeeper &project);

    bool isBusy() const;

private:
    void followOverview();
    void loadHistory();
    void loadProvenance();
    void loadIncident();
    void loadTrends();
    /// Runs it on a connection of its own, and puts its answer into `slot`.
    template <typename T, typename Load>
    void load(Worker &worker, std::shared_ptr<const T> Loaded::*slot, void (Loaded::*signal)(),
              Load read);

    Context &m_context;
    ProjectKeeper &m_project;
    std::optional<RuleEdit> m_triedRule;
    /// What the trends were last asked for.
    std::pair<std::shared_ptr<const Overview>, std::size_t> m_trendsOf;
    Worker m_history;
    Worker m_provenance;
    Worker m_incident;
    Worker m_trends;
};

} // namespace benchtrail
