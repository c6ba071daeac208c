#include "app/gui/Dashboard.h"

#include "app/workflows/Browse.h"
#include "app/workflows/Compare.h"
#include "app/workflows/Demo.h"
#include "model/Text.h"
#include "model/store/Schema.h"
#include "views/StartScreen.h"
#include "views/Widgets.h"
#include "views/compare/CompareScreen.h"
#include "views/models/ModelsScreen.h"

#include <QStatusBar>

namespace benchtrail {
namespace {

QString noticeOf(std::vector<std::string> warnings)
{
    constexpr std::size_t shown = 3;
    if (const std::size_t count = warnings.size(); count > shown) {
        warnings.resize(shown);
        warnings.push_back(counted(count - shown, "more warning")
                           + "; `benchtrail import` prints them all.");
    }
    return qs(joined(warnings, "\n"));
}

} // namespace

Dashboard::Dashboard()
    : m_projectWorker(
        [this](const QString &problem) { m_window.showStart("This could not be opened", problem); },
        [this](const QString &activity) { m_window.showActivity(activity); }),
      m_modelWorker([this](const QString &problem) { m_window.showNotice(problem); }),
      m_compareWorker(
          [this](const QString &problem) { m_window.compareScreen().showProblem(problem); }),
      m_saveWorker([this](const QString &problem) { m_window.showNotice(problem); })
{
    QObject::connect(&m_window, &Shell::reloadRequested, &m_listener, [this] { load(); });
    QObject::connect(&m_window, &Shell::stopRequested, &m_listener,
                     [this] { m_projectWorker.stop(); });
    QObject::connect(&m_window.selection(), &Selection::overviewChanged, &m_listener,
                     [this] { m_modelWorker.abandon(); });
    QObject::connect(&m_window.selection(), &Selection::modelChanged, &m_listener,
                     [this] { loadModel(); });
    QObject::connect(&m_window.compareScreen(), &CompareScreen::comparisonRequested, &m_listener,
                     [this](const QString &base, const QString &head) { compare(base, head); });
    QObject::connect(&m_window.compareScreen(), &CompareScreen::saveRequested, &m_listener,
                     [this](const QString &file, const QString &text) { save(file, text); });
    QObject::connect(&m_window.startScreen(), &StartScreen::folderChosen, &m_listener,
                     [this](const QString &folder) { open(folder.toStdString()); });
    QObject::connect(&m_window.startScreen(), &StartScreen::demoRequested, &m_listener, [this] {
        openAnew([](Progress &progress) {
            return OpenProject{makeDemo(defaultDemoFolder(), {}, progress)};
        });
    });
}

void Dashboard::open(const std::filesystem::path &path, const ProjectFiles &files)
{
    openAnew([path, files](Progress &progress) { return openPath(path, files, progress); });
}

void Dashboard::openAnew(Opener opener)
{
    m_opener = std::move(opener);
    m_compareWorker.abandon();
    m_window.showStart("Opening…", {});
    load();
}

void Dashboard::load()
{
    m_projectWorker.start([this, opener = m_opener](Progress &progress) {
        const OpenProject opened = opener(progress);
        auto overview = std::make_shared<Overview>();
        if (std::filesystem::exists(opened.project.databaseFile)) {
            Database database = openResults(opened.project, progress);
            *overview = loadOverview(database, opened.project);
        }
        return [this, opened, overview] {
            m_opened = opened;
            m_window.showNotice(noticeOf(opened.warnings));
            if (overview->models.empty())
                m_window.showStart("No results here yet",
                                   qs("Run `benchtrail import PATH` in "
                                      + opened.project.root.string()
                                      + " and press F5, or look at a folder of result files "
                                        "without storing them."));
            else
                m_window.showOverview(overview);
        };
    });
}

void Dashboard::loadModel()
{
    const Selection &selection = m_window.selection();
    m_modelWorker.start([this, opened = m_opened, overview = selection.sharedOverview(),
                         model = selection.model(), machine = selection.machine()](Progress &) {
        Database database = openDatabase(opened.project.databaseFile, Database::IfMissing::Fail);
        const auto history =
            std::make_shared<ModelHistory>(loadModelHistory(database, *overview, *model, *machine));
        return [this, history] { m_window.modelsScreen().showHistory(history); };
    });
}

void Dashboard::compare(const QString &base, const QString &head)
{
    m_compareWorker.start([this, opened = m_opened,
                           request = CompareRequest{base.toStdString(), head.toStdString()}](
                              Progress &progress) {
        Warnings warnings;
        const auto report =
            std::make_shared<Report>(compareResults(opened.project, request, warnings, progress));
        return [this, report, notice = noticeOf(warnings.messages())] {
            m_window.compareScreen().showReport(report);
            if (!notice.isEmpty())
                m_window.showNotice(notice);
        };
    });
}

void Dashboard::save(const QString &file, const QString &text)
{
    m_saveWorker.start([this, file, text](Progress &) {
        writeFile(file.toStdString(), text.toStdString());
        return [this, file] { m_window.statusBar()->showMessage("Saved " + file, 4000); };
    });
}

} // namespace benchtrail
