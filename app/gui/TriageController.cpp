#include "app/gui/TriageController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/project/Publish.h"
#include "app/workflows/triage/Deciding.h"
#include "app/workflows/triage/Minutes.h"
#include "model/answers/ModelHistory.h"
#include "model/base/Files.h"
#include "model/base/Progress.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/store/Store.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"
#include "views/shell/Requests.h"
#include "views/shell/WindowState.h"
#include "views/widgets/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QString>

#include <array>
#include <memory>

namespace benchtrail {

TriageController::TriageController(WindowState &state, ProjectKeeper &project)
    : m_state(state), m_project(project),
      m_reporter([&state](const QString &problem) { emit state.requests.announce(problem); })
{
    using Outcome = ProjectKeeper::Outcome;
    const Requests *requests = &state.requests;
    connect(requests, &Requests::decide, this, [this](const Decision &decision) {
        m_project.decide([decision](const Project &changed, Progress &) {
            recordDecision(changed, decision);
            return Outcome{decision.action == Action::Undo ? "Undone."
                                                           : "Recorded. Ctrl+Z takes it back."};
        });
    });
    connect(requests, &Requests::addIncident, this, &TriageController::addIncident);
    connect(requests, &Requests::copyBugReport, this, &TriageController::copyBugReport);
    connect(requests, &Requests::endMeeting, this, [this](const QString &file, bool hasPictures) {
        m_project.decide(
            [path = file.toStdString(), hasPictures](const Project &changed, Progress &progress) {
                writeFile(path, draftMinutes(changed, path,
                                             hasPictures ? Pictures::Yes : Pictures::No, progress));
                endMeeting(changed);
                return Outcome{"The minutes are in " + path};
            });
    });
    connect(requests, &Requests::publishDecisions, this, [this] {
        if (!m_state.settings->hasTeam) {
            emit m_state.requests.announce(
                "Name the team's results branch under [team] in benchtrail.toml first.");
            return;
        }
        m_project.change([](const Project &changed, Progress &progress) {
            return Outcome{
                counted(publishResults(changed, {.machines = std::nullopt}, progress).decisions,
                        "decision")
                + " published."};
        });
    });
}

void TriageController::addIncident()
{
    const std::shared_ptr<const ModelHistory> &history = m_state.history.shared();
    const std::optional<CommitId> commit = m_state.selection.cursor();
    if (!history || !commit)
        return;
    m_project.decide([history, commit](const Project &changed, Progress &) {
        Store store(changed, IfMissing::Fail);
        recordDecision(changed, addedStep(store, history->catalog->timeline,
                                          std::array{history->series.front().series}, *commit));
        return ProjectKeeper::Outcome{
            "The incident was added under Triage, where Ctrl+Z undoes it."};
    });
}

void TriageController::copyBugReport()
{
    const Incident *incident = m_state.focus.incident();
    if (!incident) {
        emit m_state.requests.announce("Choose an incident or a finding first.");
        return;
    }
    m_reporter.start([this, settings = m_state.settings.shared(),
                      catalog = m_state.catalog.shared(), agenda = m_state.agenda.shared(),
                      incident, opened = m_project.opened()](Progress &) {
        Store store(opened.project, IfMissing::Fail);
        return [this, report = qs(bugReport(store, *settings, *catalog, *agenda, *incident))] {
            QApplication::clipboard()->setText(report);
            emit m_state.requests.announce("Copied the bug report.");
        };
    });
}

} // namespace benchtrail
