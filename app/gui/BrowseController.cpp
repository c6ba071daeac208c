#include "app/gui/BrowseController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/triage/Histories.h"
#include "app/workflows/triage/RuleEdits.h"
#include "model/answers/ModelHistory.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/store/Database.h"
#include "model/store/IncidentFacts.h"
#include "model/store/PlotData.h"
#include "model/store/Schema.h"
#include "model/triage/Incident.h"
#include "views/models/ModelsScreen.h"
#include "views/models/RuleEditor.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"
#include "views/shell/Shell.h"

#include <QString>

#include <utility>
#include <vector>

namespace benchtrail {

namespace {

Worker::Listener noticeIn(Shell &window)
{
    return [&window](const QString &problem) { window.showNotice(problem); };
}

} // namespace

BrowseController::BrowseController(Shell &window, ProjectKeeper &project)
    : m_context(window.context()), m_project(project),
      m_history([this, &window](const QString &problem) {
          if (m_triedRule)
              window.modelsScreen().ruleEditor().showProblem(problem);
          else
              window.showNotice(problem);
      }),
      m_provenance(noticeIn(window)), m_incident(noticeIn(window)), m_trends(noticeIn(window))
{
    const Selection *selection = &m_context.selection;
    connect(selection, &Selection::overviewChanged, this, &BrowseController::followOverview);
    connect(selection, &Selection::scopeChanged, this, &BrowseController::loadTrends);
    connect(selection, &Selection::modelChanged, this, &BrowseController::loadHistory);
    connect(selection, &Selection::cursorChanged, this, &BrowseController::loadProvenance);
    connect(selection, &Selection::rangeChanged, this, &BrowseController::loadIncident);
    connect(&m_context.loaded, &Loaded::historyChanged, this, &BrowseController::loadProvenance);
    connect(&m_context.requests, &Requests::tryRule, this,
            [this](const std::optional<RuleEdit> &edit) {
                m_triedRule = edit;
                loadHistory();
            });
    connect(&m_context.requests, &Requests::saveRule, this, [this](const RuleEdit &edit) {
        m_project.change([edit](const Project &changed, Progress &) {
            saveRuleEdit(changed, edit);
            return ProjectKeeper::Outcome{"Saved in " + changed.configFile.string()};
        });
    });
}

bool BrowseController::isBusy() const
{
    return m_history.isBusy() || m_provenance.isBusy() || m_incident.isBusy() || m_trends.isBusy();
}

template <typename T, typename Load>
void BrowseController::load(Worker &worker, std::shared_ptr<const T> Loaded::*slot,
                            void (Loaded::*signal)(), Load read)
{
    worker.start([&loaded = m_context.loaded, slot, signal, read = std::move(read),
                  opened = m_project.opened()](Progress &progress) {
        Database database = openDatabase(opened.project.databaseFile, Database::IfMissing::Fail);
        return
            [&loaded, slot, signal, answer = std::make_shared<const T>(read(database, progress))] {
                loaded.*slot = answer;
                emit(loaded.*signal)();
            };
    });
}

void BrowseController::followOverview()
{
    Loaded &loaded = m_context.loaded;
    for (Worker *worker : {&m_history, &m_provenance, &m_incident})
        worker->abandon();
    // It counts findings by their place in the overview that is gone.
    loaded.incident.reset();
    emit loaded.incidentChanged();
    if (!m_context.selection.overview().models.empty())
        return;
    m_trends.abandon();
    m_triedRule.reset();
    loaded.history.reset();
    loaded.provenance.reset();
    loaded.trends.reset();
    emit loaded.historyChanged();
}

void BrowseController::loadHistory()
{
    const std::vector<ModelChoice> choices = m_context.selection.choices();
    if (choices.empty())
        return;
    load(m_history, &Loaded::history, &Loaded::historyChanged,
         [overview = m_context.selection.sharedOverview(), choices, edit = m_triedRule,
          project = m_project.opened().project](Database &database, Progress &) {
             ModelHistory history = loadModelHistory(database, overview, choices);
             if (edit)
                 tryRules(database, rulesAfter(project, *edit), history);
             return history;
         });
}

void BrowseController::loadProvenance()
{
    const std::optional<CommitId> commit = m_context.selection.cursor();
    if (!commit || !m_context.loaded.history)
        return;
    std::vector<SeriesId> series;
    for (const SeriesHistory &one : m_context.loaded.history->series) {
        if (one.overlayLabel.empty())
            series.push_back(one.series.id);
    }
    load(m_provenance, &Loaded::provenance, &Loaded::provenanceChanged,
         [series, commit](Database &database, Progress &) {
             return benchtrail::loadProvenance(database, series, *commit);
         });
}

void BrowseController::loadIncident()
{
    const Incident *incident = m_context.selection.incident();
    m_incident.abandon();
    if (std::exchange(m_context.loaded.incident, nullptr))
        emit m_context.loaded.incidentChanged();
    if (incident)
        load(m_incident, &Loaded::incident, &Loaded::incidentChanged,
             [overview = m_context.selection.sharedOverview(), incident](Database &database,
                                                                         Progress &) {
                 return describeIncident(database, *overview, *incident);
             });
}

void BrowseController::loadTrends()
{
    const std::pair wanted(m_context.selection.sharedOverview(), m_context.selection.scopeBegin());
    if (std::exchange(m_trendsOf, wanted) == wanted || wanted.first->models.empty())
        return;
    load(m_trends, &Loaded::trends, &Loaded::trendsChanged,
         [wanted](Database &database, Progress &progress) {
             return benchtrail::loadTrends(database, *wanted.first, wanted.second, progress);
         });
}

} // namespace benchtrail
