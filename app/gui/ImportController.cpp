#include "app/gui/ImportController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/importing/Import.h"
#include "app/workflows/importing/Preview.h"
#include "app/workflows/project/Open.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"
#include "views/shell/Shell.h"
#include "views/start/ImportScreen.h"
#include "views/start/StartScreen.h"

#include <QScopedValueRollback>
#include <QString>

#include <algorithm>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

/// Suggests how to import a location. For a repository, it picks the first branch if that is named
/// like a results branch, or if the repository has no working tree.
ImportPlan suggestedPlan(const std::string &location, const std::vector<std::string> &branches,
                         const fs::path &projectFolder)
{
    ImportPlan plan{
        {location}, {}, projectFolder.empty() ? defaultProjectFolder(location) : projectFolder};
    if (branches.empty())
        return plan;
    if (isNamedLikeResults(branches.front()) || !fs::exists(fs::path(location) / ".git"))
        plan.source.ref = branches.front();
    if (!isUrl(location) && !isMainBranch(plan.source.ref)
        && std::ranges::any_of(branches, isMainBranch))
        plan.sourceRepository = location;
    return plan;
}

} // namespace

ImportController::ImportController(Shell &window, ProjectKeeper &project)
    : m_window(window), m_project(project),
      m_worker([&window](const QString &problem) { window.importScreen().showProblem(problem); },
               [&window](const QString &text, std::size_t done, std::size_t total) {
                   window.showActivity(text, done, total);
               })
{
    const Requests *requests = &window.state().requests;
    connect(requests, &Requests::open, this, [this](const QString &location) {
        const fs::path path = location.toStdString();
        if (isProject(path))
            m_project.open([path](Progress &progress) { return openPath(path, {}, progress); });
        else
            offer(path);
    });
    connect(requests, &Requests::offerImport, this,
            [this](const QString &location) { offer(location.toStdString()); });
    connect(requests, &Requests::previewImport, this, [this](const ImportPlan &plan) {
        m_worker.start([this, plan](Progress &progress) {
            return [this, preview = previewImport(plan, progress)] {
                m_window.importScreen().showPreview(preview);
            };
        });
    });
    connect(requests, &Requests::import, this, &ImportController::import);
    connect(requests, &Requests::stop, this, [this] { m_worker.stop(); });
    connect(&window.state().selection, &Selection::screenChanged, this, [this] {
        const WindowState &state = m_window.state();
        if (state.selection.place().screen != Screen::Import)
            m_worker.abandon();
        else if (!m_isOffering)
            offer(state.settings->isTemporary && !state.sources->empty()
                      ? state.sources->front().source.location
                      : "");
    });
}

fs::path ImportController::currentFolder() const
{
    const ProjectSettings &settings = *m_window.state().settings;
    return settings.name.empty() || settings.isTemporary || settings.isSynthetic
               ? fs::path()
               : m_project.opened().project.root;
}

void ImportController::offer(const std::string &location)
{
    const QScopedValueRollback offering(m_isOffering, true);
    m_window.state().selection.show(Screen::Import);
    if (location.empty())
        return m_window.importScreen().offer({.projectFolder = currentFolder()}, {});
    m_worker.start([this, location, folder = currentFolder()](Progress &progress) {
        const std::vector<std::string> branches = branchesAt(location, progress);
        return [this, plan = suggestedPlan(location, branches, folder), branches] {
            m_window.importScreen().offer(plan, branches);
        };
    });
}

void ImportController::import(const ImportPlan &plan)
{
    const bool isCurrent = plan.projectFolder == currentFolder();
    if (!isCurrent)
        m_project.open(
            [folder = plan.projectFolder](Progress &) { return OpenProject{projectIn(folder)}; });
    if (m_window.state().catalog->models.empty()) {
        m_window.state().selection.show(Screen::Start);
        m_window.startScreen().showState("Importing…",
                                         "The progress is shown below. What was stored before a "
                                         "stop is kept, and Sync completes it.");
    } else {
        m_window.state().selection.show(Screen::Overview);
    }
    m_project.change([plan](Project project, Progress &progress) {
        saveColumnSettings(project, plan.columns);
        return outcomeOf(importResults(
            project, {.sources = {plan.source}, .sourceRepository = plan.sourceRepository},
            progress));
    });
}

} // namespace benchtrail
