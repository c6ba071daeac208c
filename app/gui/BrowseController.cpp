#include "app/gui/BrowseController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/comparing/Backtesting.h"
#include "app/workflows/kernels/Following.h"
#include "app/workflows/triage/Changes.h"
#include "app/workflows/triage/Histories.h"
#include "app/workflows/triage/IncidentFacts.h"
#include "app/workflows/triage/RuleEdits.h"
#include "model/answers/ModelHistory.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/store/PlotData.h"
#include "model/store/PointReader.h"
#include "model/triage/Incident.h"
#include "views/models/ModelsScreen.h"
#include "views/models/Overlays.h"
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
    : m_state(window.state()), m_models(window.modelsScreen()), m_project(project),
      m_history([this, &window](const QString &problem) {
          if (m_triedRule)
              window.modelsScreen().ruleEditor().showProblem(problem);
          else
              window.showNotice(problem);
      }),
      m_provenance(noticeIn(window)), m_incident(noticeIn(window)), m_trends(noticeIn(window)),
      m_backtest(noticeIn(window),
                 [&window](const QString &text, std::size_t done, std::size_t total) {
                     window.showActivity(text, done, total);
                 }),
      m_kernelHistory(noticeIn(window)), m_changes(noticeIn(window)), m_causes(noticeIn(window))
{
    const Selection *selection = &m_state.selection;
    connect(&m_state.catalog, &LiveSignal::changed, this, &BrowseController::followCatalog);
    connect(&m_state.agenda, &LiveSignal::changed, this, &BrowseController::followAgenda);
    connect(&m_models.overlays(), &Overlays::changed, this, &BrowseController::loadHistory);
    connect(selection, &Selection::scopeChanged, this, &BrowseController::loadTrends);
    connect(selection, &Selection::modelChanged, this, &BrowseController::loadHistory);
    connect(selection, &Selection::cursorChanged, this, &BrowseController::loadProvenance);
    connect(&m_state.focus, &IncidentFocus::changed, this, &BrowseController::loadIncident);
    connect(&m_state.history, &LiveSignal::changed, this, &BrowseController::loadProvenance);
    connect(&m_state.requests, &Requests::stop, this, [this] { m_backtest.stop(); });
    connect(&m_state.requests, &Requests::backtest, this, [this] {
        load(m_backtest, m_state.backtest,
             [settings = m_state.settings.shared()](Store &store, Progress &progress) {
                 return runBacktest(store, settings->rules, "*", commitsOfBacktest, progress);
             });
    });
    connect(&m_state.requests, &Requests::followKernel, this, [this](const KernelAddress &address) {
        load(m_kernelHistory, m_state.kernelHistory,
             [settings = m_state.settings.shared(), catalog = m_state.catalog.shared(),
              address](Store &store, Progress &progress) {
                 return followKernel(store, catalog->timeline, settings->rules, address, progress);
             });
    });
    connect(&m_state.requests, &Requests::loadChanges, this, [this](const std::string &commit) {
        load(m_changes, m_state.changes,
             [settings = m_state.settings.shared(), catalog = m_state.catalog.shared(),
              commit](Store &store, Progress &) {
                 return changesOf(commit, store, *catalog, settings->rules);
             });
    });
    connect(&m_state.requests, &Requests::findCauses, this, &BrowseController::loadCauses);
    connect(&m_state.requests, &Requests::tryRule, this,
            [this](const std::optional<RuleEdit> &edit) {
                m_triedRule = edit;
                loadHistory();
            });
    connect(&m_state.requests, &Requests::saveRule, this, [this](const RuleEdit &edit) {
        m_project.change([edit](const Project &changed, Progress &) {
            saveRuleEdit(changed, edit);
            return ProjectKeeper::Outcome{"Saved in " + changed.configFile.string()};
        });
    });
}

bool BrowseController::isBusy() const
{
    return m_history.isBusy() || m_provenance.isBusy() || m_incident.isBusy() || m_trends.isBusy()
           || m_backtest.isBusy() || m_kernelHistory.isBusy() || m_changes.isBusy()
           || m_causes.isBusy();
}

template <typename T, typename Load>
void BrowseController::load(Worker &worker, Live<T> &slot, Load read)
{
    worker.start([&slot, read = std::move(read), opened = m_project.opened()](Progress &progress) {
        Store store(opened.project, IfMissing::Fail);
        return [&slot, answer = std::make_shared<const T>(read(store, progress))] {
            slot.set(answer);
        };
    });
}

void BrowseController::followCatalog()
{
    m_history.abandon();
    m_provenance.abandon();
    m_backtest.abandon();
    m_state.backtest.set(nullptr);
    m_kernelHistory.abandon();
    m_state.kernelHistory.set(nullptr);
    m_changes.abandon();
    m_state.changes.set(nullptr);
    m_causes.abandon();
    m_state.causes.setQuietly(nullptr);
    m_catalogOfHistory.reset();
    if (!m_state.catalog->models.empty())
        return;
    m_trends.abandon();
    m_triedRule.reset();
    m_state.provenance.setQuietly(nullptr);
    m_state.trends.setQuietly(nullptr);
    m_state.history.set(nullptr);
    m_models.plotted().set(nullptr);
}

void BrowseController::followAgenda()
{
    // The described incident refers to findings by their indices in the previous agenda.
    m_incident.abandon();
    m_state.described.set(nullptr);
    // The plots show rulings, so reload them. After a new catalog, modelChanged() does that.
    if (m_catalogOfHistory == m_state.catalog.shared())
        loadHistory();
}

void BrowseController::loadHistory()
{
    const std::vector<ModelChoice> choices = m_models.overlays().choices(m_state.selection);
    if (choices.empty())
        return;
    m_catalogOfHistory = m_state.catalog.shared();
    m_history.start([this, settings = m_state.settings.shared(), catalog = m_state.catalog.shared(),
                     agenda = m_state.agenda.shared(), choices, edit = m_triedRule,
                     opened = m_project.opened()](Progress &) {
        Store store(opened.project, IfMissing::Fail);
        const auto plotted = std::make_shared<ModelHistory>(
            loadModelHistory(store, settings, catalog, agenda, choices));
        // Overlays and an unsaved rule belong to Models; other screens get a copy without them.
        std::shared_ptr<ModelHistory> plain = plotted;
        if (choices.size() > 1 || edit) {
            plain = std::make_shared<ModelHistory>(*plotted);
            std::erase_if(plain->series,
                          [](const SeriesHistory &one) { return !one.overlayLabel.empty(); });
        }
        if (edit)
            tryRules(store, rulesAfter(opened.project, *edit), *plotted);
        return [this, plain, plotted] {
            m_state.history.set(plain);
            m_models.plotted().set(plotted);
        };
    });
}

void BrowseController::loadProvenance()
{
    const std::optional<CommitId> commit = m_state.selection.cursor();
    if (!commit || !m_state.history.shared())
        return;
    std::vector<SeriesId> series;
    for (const SeriesHistory &one : m_state.history->series)
        series.push_back(one.series.id);
    load(m_provenance, m_state.provenance, [series, commit](Store &store, Progress &) {
        return benchtrail::loadProvenance(store, series, *commit);
    });
}

void BrowseController::loadIncident()
{
    const Incident *incident = m_state.focus.incident();
    m_incident.abandon();
    if (m_state.described.shared())
        m_state.described.set(nullptr);
    if (incident)
        load(m_incident, m_state.described,
             [settings = m_state.settings.shared(), catalog = m_state.catalog.shared(),
              agenda = m_state.agenda.shared(), incident](Store &store, Progress &) {
                 return describeIncident(store, *catalog, *agenda, settings->rules, *incident);
             });
}

void BrowseController::loadCauses()
{
    load(m_causes, m_state.causes,
         [settings = m_state.settings.shared(), catalog = m_state.catalog.shared(),
          agenda = m_state.agenda.shared(),
          known = m_state.causes.shared()](Store &store, Progress &progress) {
             IncidentCauses causes = known ? *known : IncidentCauses();
             for (const Incident &incident : agenda->incidents) {
                 progress.advance("Finding causes", causes.size(), agenda->incidents.size());
                 if (!causes.contains(incident.id))
                     causes[incident.id] =
                         describeIncident(store, *catalog, *agenda, settings->rules, incident)
                             .cause.value();
             }
             return causes;
         });
}

void BrowseController::loadTrends()
{
    const std::pair wanted(m_state.catalog.shared(), m_state.selection.scopeBegin());
    if (std::exchange(m_trendsOf, wanted) == wanted || wanted.first->models.empty())
        return;
    load(m_trends, m_state.trends, [wanted](Store &store, Progress &progress) {
        return benchtrail::loadTrends(store, *wanted.first, wanted.second, progress);
    });
}

} // namespace benchtrail
