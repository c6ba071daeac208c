#pragma once

#include "app/gui/Worker.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "views/shell/Live.h"

#include <QObject>

#include <memory>
#include <optional>

namespace benchtrail {

class ModelsScreen;
class ProjectKeeper;
class Shell;
struct WindowState;

/// Loads the data for the current selection, and previews and saves rules.
class BrowseController : public QObject
{
public:
    BrowseController(Shell &window, ProjectKeeper &project);

    bool isBusy() const;

private:
    void followCatalog();
    void followAgenda();
    void loadHistory();
    void loadProvenance();
    void loadIncident();
    void loadCauses();
    void loadTrends();
    /// Runs `read` on the worker with its own database connection, and puts the result into `slot`.
    template <typename T, typename Load>
    void load(Worker &worker, Live<T> &slot, Load read);

    WindowState &m_state;
    ModelsScreen &m_models;
    ProjectKeeper &m_project;
    std::optional<RuleEdit> m_triedRule;
    /// The inputs of the last requests for the history and for the trends.
    std::shared_ptr<const Catalog> m_catalogOfHistory;
    std::pair<std::shared_ptr<const Catalog>, std::size_t> m_trendsOf;
    Worker m_history;
    Worker m_provenance;
    Worker m_incident;
    Worker m_trends;
    Worker m_backtest;
    Worker m_kernelHistory;
    Worker m_changes;
    Worker m_causes;
};

} // namespace benchtrail
