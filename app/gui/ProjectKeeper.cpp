#include "app/gui/ProjectKeeper.h"

#include "app/workflows/demo/Demo.h"
#include "app/workflows/importing/Sync.h"
#include "app/workflows/triage/Browse.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/ResultSource.h"
#include "model/store/Decisions.h"
#include "model/store/PointReader.h"
#include "model/store/SourceHistory.h"
#include "model/triage/Triage.h"
#include "views/shell/Preferences.h"
#include "views/shell/Requests.h"
#include "views/shell/Shell.h"
#include "views/start/StartScreen.h"
#include "views/widgets/Widgets.h"

#include <QByteArray>
#include <QElapsedTimer>
#include <QTimer>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace benchtrail {

namespace {

/// The minimum polling interval in milliseconds. The disk is polled because change notification
/// does not work on the network file systems of clusters.
constexpr int leastWatchInterval = 1500;

QString noticeOf(std::vector<std::string> warnings)
{
    constexpr std::size_t shown = 2;
    if (const std::size_t count = warnings.size(); count > shown) {
        warnings.resize(shown);
        warnings.push_back(counted(count - shown, "more warning") + " under Sources.");
    }
    for (std::string &warning : warnings)
        warning = elided(warning, 400);
    return qs(joined(warnings, "\n"));
}

ProjectKeeper::Outcome noChange(const Project & /*project*/, Progress & /*progress*/)
{
    return {};
}

} // namespace

ProjectKeeper::Outcome outcomeOf(ImportSummary summary)
{
    summary.warnings.insert(summary.warnings.begin(), summary.errors.begin(), summary.errors.end());
    return {summary.runsAdded == 0 ? "Nothing new." : counted(summary.runsAdded, "run") + " added.",
            std::move(summary.warnings)};
}

ProjectKeeper::ProjectKeeper(Shell &window)
    : m_window(window), m_watch(new QTimer(this)),
      m_worker([this](const QString &problem) { fail(problem); },
               [this](const QString &text, std::size_t done, std::size_t total) {
                   m_window.showActivity(text, done, total);
               }),
      m_watcher([](const QString & /*problem*/) {}), // the next sync reports a lasting problem
      m_saver([this](const QString &problem) { m_window.showNotice(problem); })
{
    const Requests *requests = &window.state().requests;
    connect(requests, &Requests::openDemo, this, [this] {
        open([](Progress &progress) {
            return OpenProject{makeDemo(defaultDemoFolder(), {}, progress)};
        });
    });
    connect(requests, &Requests::stop, this, [this] { m_worker.stop(); });
    connect(requests, &Requests::sync, this, [this] {
        if (!m_stamps && m_opener)
            return open(m_opener);
        change([](const Project &project, Progress &progress) {
            return outcomeOf(syncResults(project, Fetch::Yes, progress));
        });
    });
    connect(requests, &Requests::stopFollowing, this, [this](const SourceState &source) {
        const Change stop = [source](const Project &project, Progress &) {
            stopFollowing(project, source);
            return Outcome{"The source is no longer followed. Its results are kept."};
        };
        enqueue(stop, Reach::Sources);
    });
    connect(
        requests, &Requests::save, this, [this](const QString &file, const QByteArray &contents) {
            m_saver.start([this, file, contents](Progress &) {
                writeFile(file.toStdString(), contents.toStdString());
                return [this, file] { emit m_window.state().requests.announce("Saved " + file); };
            });
        });
    connect(m_watch, &QTimer::timeout, this, &ProjectKeeper::checkDisk);
    m_watch->start(leastWatchInterval);
}

void ProjectKeeper::open(Opener opener)
{
    m_opener = opener;
    m_stamps.reset();
    m_waiting.clear();
    m_watcher.abandon();
    m_window.showStart("Opening…", {});
    load(std::move(opener), noChange, Reach::Everything);
}

void ProjectKeeper::enqueue(Change change, Reach reach)
{
    m_waiting.emplace_back(std::move(change), reach);
    startNext();
}

void ProjectKeeper::startNext()
{
    if (m_worker.isBusy() || m_waiting.empty() || !m_stamps)
        return;
    m_watcher.abandon();
    auto &[next, reach] = m_waiting.front();
    load([opened = m_opened](Progress &) { return opened; }, std::move(next), reach);
    m_waiting.pop_front();
}

ProjectUpdate ProjectKeeper::read(const OpenProject &opened, Reach reach, Basis &basis,
                                  Progress &progress)
{
    const Project &project = opened.project;
    // Take the stamp before reading, so that the next poll notices a change made during the read.
    const ContentStamp before = std::exchange(basis.stamp, stampOfContents(project));
    const bool hasDatabase = std::filesystem::exists(project.databaseFile);
    ProjectUpdate parts;
    if (reach != Reach::Everything && hasDatabase && basis.stamp.results == before.results) {
        Store store(project, IfMissing::Fail);
        if (basis.stamp.decisionCount != before.decisionCount)
            parts.agenda = std::make_shared<Agenda>(makeAgenda(
                *basis.detected, loadDecisions(store), *basis.catalog, basis.settings->rules));
        if (reach == Reach::Sources)
            parts.sources =
                std::make_shared<std::vector<SourceState>>(knownSources(project, store));
        return parts;
    }

    Overview overview;
    if (hasDatabase) {
        Store store = openResults(project, progress);
        overview = loadOverview(store, project);
    }
    overview.settings.name = project.name();
    overview.settings.openArguments = opened.openArguments();
    overview.settings.isTemporary = opened.scratch != nullptr;
    parts.settings = basis.settings =
        std::make_shared<ProjectSettings>(std::move(overview.settings));
    parts.catalog = basis.catalog = std::make_shared<Catalog>(std::move(overview.catalog));
    parts.agenda = std::make_shared<Agenda>(std::move(overview.agenda));
    parts.sources = std::make_shared<std::vector<SourceState>>(std::move(overview.sources));
    basis.detected = std::make_shared<std::vector<Finding>>(std::move(overview.detected));
    return parts;
}

void ProjectKeeper::load(Opener opener, Change change, Reach reach)
{
    m_worker.start([this, opener = std::move(opener), change = std::move(change), reach,
                    lastBasis = m_basis](Progress &progress) {
        OpenProject opened = opener(progress);
        opened.reload();
        Outcome outcome = change(opened.project, progress);
        std::ranges::move(std::exchange(opened.warnings, {}), std::back_inserter(outcome.warnings));
        opened.reload();
        Basis basis = lastBasis;
        const ProjectUpdate parts = read(opened, reach, basis, progress);
        return [this, opened, parts, outcome, basis] {
            m_basis = basis;
            m_stamps = Stamps{m_stamps ? m_stamps->sources : "", basis.stamp};
            deliver(opened, parts, outcome);
        };
    });
}

void ProjectKeeper::deliver(const OpenProject &opened, const ProjectUpdate &parts,
                            const Outcome &outcome)
{
    m_opened = opened;
    const Project &project = opened.project;
    const bool isKept = !opened.scratch && isProjectRoot(project.root);
    if (isKept && m_window.state().settings->name.empty())
        preferences::addRecentProject(qs(project.root.string()));
    if (!m_basis.catalog->models.empty() || isKept)
        m_window.showProject(parts);
    if (m_basis.catalog->models.empty() && m_waiting.empty())
        m_window.startScreen().showState(
            isKept ? "No results here yet" : "",
            qs(fmt::format("Open results to import them into {}. Results that `benchtrail import` "
                           "stores there appear by themselves.",
                           project.root.string())));
    if (!outcome.message.empty())
        emit m_window.state().requests.announce(qs(outcome.message));
    if (!outcome.warnings.empty())
        m_window.showNotice(noticeOf(outcome.warnings));
    startNext();
}

void ProjectKeeper::fail(const QString &problem)
{
    if (!m_stamps)
        return m_window.showStart("This could not be opened", problem);
    m_window.showNotice(problem);
    if (m_window.state().catalog->models.empty())
        m_window.startScreen().showState({}, {});
    startNext();
}

void ProjectKeeper::checkDisk()
{
    if (!m_stamps || m_worker.isBusy() || m_watcher.isBusy())
        return;
    m_watcher.start([this, project = m_opened.project](Progress &) {
        QElapsedTimer clock;
        clock.start();
        const Stamps now{stampOfSources(project), stampOfContents(project)};
        return [this, now, elapsed = static_cast<int>(clock.elapsed())] {
            m_watch->setInterval(std::clamp(50 * elapsed, leastWatchInterval, 60'000));
            // Store the stamps before the work, so that a failure is not retried on every poll.
            const Stamps before = std::exchange(*m_stamps, now);
            if (now.sources != before.sources) {
                change([](const Project &changed, Progress &progress) {
                    const ImportSummary summary = syncResults(changed, Fetch::No, progress);
                    return summary.runsAdded > 0 ? outcomeOf(summary) : Outcome();
                });
            } else if (now.contents.results != before.contents.results) {
                change(noChange);
            } else if (now.contents.decisionCount != before.contents.decisionCount) {
                decide(noChange);
            }
        };
    });
}

} // namespace benchtrail
