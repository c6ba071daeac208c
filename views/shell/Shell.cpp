#include "views/shell/Shell.h"

#include "model/base/Text.h"
#include "model/report/Summary.h"
#include "model/results/Timeline.h"
#include "views/collect/CollectScreen.h"
#include "views/commits/ChangesPane.h"
#include "views/compare/AcceptDialog.h"
#include "views/compare/CompareScreen.h"
#include "views/models/ModelsScreen.h"
#include "views/overview/OverviewScreen.h"
#include "views/shell/HeaderBar.h"
#include "views/shell/Links.h"
#include "views/shell/Navigation.h"
#include "views/shell/Requests.h"
#include "views/shell/ShortcutList.h"
#include "views/sources/SourcesScreen.h"
#include "views/start/ImportScreen.h"
#include "views/start/StartScreen.h"
#include "views/sweeps/SweepsScreen.h"
#include "views/triage/TriageScreen.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QActionGroup>
#include <QDialog>
#include <QKeySequence>
#include <QList>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QProgressBar>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QStackedWidget>
#include <QStatusBar>
#include <QUrl>
#include <QWidget>

#include <fmt/format.h>

#include <QApplication>
#include <QClipboard>
#include <QScreen>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

QList<QAction *> commandsOf(const QWidget *screen)
{
    QList<QAction *> commands = screen->findChildren<QAction *>();
    commands.removeIf([](const QAction *action) { return action->shortcut().isEmpty(); });
    return commands;
}

QWidget *makeChangesPane(WindowState &state)
{
    return new ChangesPane(state.context, state.agenda, state.described, state.changes);
}

} // namespace

Shell::Shell()
    : m_navigation(new Navigation(m_state.selection)),
      m_header(new HeaderBar(m_state.context, m_state.settings)), m_stack(new QStackedWidget),
      m_acceptDialog(new AcceptDialog(m_state.requests, this)),
      m_start(new StartScreen(m_state.context)), m_import(new ImportScreen(m_state.context)),
      m_models(new ModelsScreen(m_state.context, m_state.settings, m_state.agenda, m_state.focus,
                                m_state.provenance, m_state.described, makeChangesPane(m_state))),
      m_compare(new CompareScreen(m_state.context, m_state.agenda, m_state.kernelHistory,
                                  m_state.families, m_acceptDialog)),
      m_sweeps(
          new SweepsScreen(m_state.context, m_state.settings, m_state.agenda, m_state.families)),
      m_notice(makeParagraph(Look::Normal, "Notice")), m_status(makeLabel(Look::Dim)),
      m_caveat(makeLabel(Look::Notice)), m_activity(makeLabel(Look::Normal)),
      m_progress(new QProgressBar)
{
    m_navigation->setParent(m_stack);
    m_noticeBar = makeBar({m_notice, makeButton("Dismiss", [this] { showNotice({}); })}, m_notice);
    m_noticeBar->setObjectName("notice");
    setCentralWidget(makeColumn({m_header, m_noticeBar, m_stack}, m_stack));
    centralWidget()->setObjectName({});
    makeMenus();
    addScreen(Screen::Start, {}, m_start);
    addScreen(Screen::Import, {}, m_import);
    addScreen(Screen::Overview, "Overview",
              makeOverviewScreen(m_state.context, m_state.settings, m_state.agenda, m_state.focus,
                                 m_state.trends));
    addScreen(Screen::Models, "Models", m_models);
    addScreen(Screen::Compare, "Compare", m_compare);
    addScreen(Screen::Triage, "Triage",
              new TriageScreen(m_state.context, m_state.settings, m_state.agenda, m_state.focus,
                               m_state.history, m_state.described, m_state.kernelHistory,
                               m_state.causes, makeChangesPane(m_state), m_acceptDialog));
    addScreen(Screen::Collect, "Collect",
              new CollectScreen(m_state.context, m_state.settings, m_state.agenda, m_state.focus));
    addScreen(Screen::Sources, "Sources",
              makeSourcesScreen(m_state.context, m_state.sources, m_state.backtest));
    addScreen(Screen::Sweeps, "Sweeps", m_sweeps);
    menuBar()->addMenu("&Help")->addAction(addCommand(this, "&Keys", {{"F1"}, {"?"}}, [this] {
        QList<std::pair<QString, QList<QAction *>>> areas = {
            {"Anywhere", actions() + m_header->actions()}};
        for (const auto &[screen, page] : m_pages)
            areas.append({page.title.isEmpty() ? "Import" : page.title, commandsOf(page.widget)});
        showShortcuts(m_state.context, this, areas);
    }));
    makeStatusBar();
    connect(&m_state.selection, &Selection::screenChanged, this, &Shell::followScreen);
    setAcceptDrops(true);
    resize(QSize(1440, 860).boundedTo(screen()->availableSize().expandedTo({1280, 720})
                                      - QSize(0, 30)));
    m_defaultLayout = preferences::splitterSizesOf(*this);
    preferences::restoreLayout(*this);
    showStart({}, {});
    followScreen();
}

// The screens refer to m_state, so they must be destroyed before it.
Shell::~Shell()
{
    const QSignalBlocker quiet(m_state.requests);
    qDeleteAll(findChildren<QDialog *>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void Shell::makeMenus()
{
    Requests &requests = m_state.requests;
    const auto open = [&requests](const QString &path) { emit requests.open(path); };
    QMenu *file = menuBar()->addMenu("&File");
    file->addAction(addCommand(this, "&Open a Folder or Repository…", {{"Ctrl+O"}}, [this, open] {
        chooseFolder(this, "Open a project, a repository or a folder of results", open);
    }));
    file->addAction(addCommand(this, "Open a &File or Archive…", {{"Ctrl+Shift+O"}}, [this, open] {
        chooseFile(this, "Open a result file, an archive or a git bundle", open);
    }));
    QMenu *recent = file->addMenu("&Recent");
    connect(recent, &QMenu::aboutToShow, this, [recent, &requests] {
        recent->clear();
        addRecentProjects(*recent, requests);
    });
    file->addAction(addCommand(this, "Open the Synthetic &Demo", {{"Ctrl+Shift+D"}},
                               [&requests] { emit requests.openDemo(); }));
    file->addSeparator();
    file->addAction(m_header->actions().first());
    file->addAction(addCommand(this, "S&top", {{"Ctrl+."}}, [&requests] { emit requests.stop(); }));
    file->addSeparator();
    file->addAction(addCommand(this, "&Quit", {{"Ctrl+Q"}}, [this] { close(); }));

    QMenu *view = menuBar()->addMenu("&View");
    view->addActions(m_header->actions().mid(1));
    view->addAction(
        addCommand(this, "&Dismiss the Notice", {{"Ctrl+W"}}, [this] { showNotice({}); }));
    view->addAction(addCommand(this, "&Copy Link", {{"Ctrl+Shift+K"}}, [this] {
        if (m_state.catalog->models.empty())
            return;
        QApplication::clipboard()->setText(qs(linkCommandOf(m_state)));
        emit m_state.requests.announce("Copied the command that opens this view.");
    }));
    view->addSeparator();
    addThemeMenu(view->addMenu("&Theme"));
    view->addAction(addCommand(this, "F&ull Screen", {{"F11"}},
                               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }));
    view->addAction(addCommand(this, "Reset the &Layout", {{"Ctrl+Shift+L"}},
                               [this] { preferences::setSplitterSizes(*this, m_defaultLayout); }));

    m_goMenu = menuBar()->addMenu("&Go");
    m_goMenu->addAction(
        addCommand(this, "&Back", {{"Alt+Left"}}, [this] { m_navigation->step(-1); }));
    m_goMenu->addAction(
        addCommand(this, "&Forward", {{"Alt+Right"}}, [this] { m_navigation->step(1); }));
    m_goMenu->addSeparator();
}

void Shell::addThemeMenu(QMenu *menu)
{
    auto *group = new QActionGroup(menu);
    for (const auto &choice : {std::tuple(Scheme::System, "&System Theme", "Ctrl+Alt+1"),
                               std::tuple(Scheme::Light, "&Light Theme", "Ctrl+Alt+2"),
                               std::tuple(Scheme::Dark, "&Dark Theme", "Ctrl+Alt+3")}) {
        const Scheme scheme = std::get<0>(choice);
        QAction *action =
            addCommand(this, std::get<1>(choice), {{std::get<2>(choice)}}, [this, scheme] {
                preferences::setScheme(scheme);
                applyTheme(scheme);
                // The plots store their colours, so they must be rebuilt.
                m_state.signalAll();
            });
        action->setCheckable(true);
        action->setChecked(scheme == preferences::scheme());
        menu->addAction(group->addAction(action));
    }
}

void Shell::makeStatusBar()
{
    m_status->setAccessibleName("Status");
    m_status->setContentsMargins(10, 0, 8, 0);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_caveat->setAccessibleName("Caveat");
    m_activity->setAccessibleName("Activity");
    m_progress->setAccessibleName("Progress");
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(140);
    m_activityBar = makeRow(
        {m_activity, m_progress, makeButton("Stop", [this] { emit m_state.requests.stop(); })});
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(m_status, 1);
    statusBar()->addPermanentWidget(m_activityBar);
    statusBar()->addPermanentWidget(m_caveat);
    connect(&m_state.requests, &Requests::announce, this,
            [this](const QString &message) { statusBar()->showMessage("  " + message, 5000); });
    showActivity({}, 0, 0);
}

void Shell::addScreen(Screen screen, const QString &title, QWidget *widget)
{
    m_stack->addWidget(widget);
    Page &page = m_pages[screen] = {widget, title};
    if (title.isEmpty())
        return;
    m_header->addScreen(screen, title);
    m_goMenu->addAction(addCommand(
        this, title, {QKeySequence(QString("Ctrl+%1").arg(m_goMenu->actions().size() - 2))},
        [this, screen] {
            if (!m_state.settings->name.empty())
                m_state.selection.show(screen);
        }));
    page.menu = menuBar()->addMenu("&" + title);
    for (QAction *command : commandsOf(widget)) {
        if (command->shortcutContext() != Qt::WidgetShortcut)
            page.menu->addAction(command);
    }
}

/// A screen's menu and shortcuts are available only while that screen is shown.
void Shell::followScreen()
{
    for (const auto &[screen, page] : m_pages) {
        const bool isShown = screen == m_state.selection.place().screen;
        if (page.menu)
            page.menu->menuAction()->setVisible(isShown);
        for (QAction *command : page.menu ? page.menu->actions() : QList<QAction *>())
            command->setEnabled(isShown);
    }
    m_stack->setCurrentWidget(m_pages.at(m_state.selection.place().screen).widget);
    m_stack->currentWidget()->setFocus();
}

void Shell::showStart(const QString &heading, const QString &explanation)
{
    m_state.selection.show(Screen::Start);
    m_state.closeProject();
    m_navigation->clear();
    m_start->showState(heading, explanation);
    m_status->clear();
    m_caveat->hide();
    showNotice({});
    setWindowTitle("benchtrail");
}

void Shell::showProject(const ProjectUpdate &parts)
{
    const bool hadModels = !m_state.catalog->models.empty();
    const std::string stale = m_state.settings->staleSourceNotice;
    m_state.update(parts);
    if (m_state.settings->staleSourceNotice != stale)
        showNotice(qs(m_state.settings->staleSourceNotice));
    showStatus();
    if (!hadModels && !m_state.catalog->models.empty()
        && m_state.selection.place().screen == Screen::Start)
        m_state.selection.show(Screen::Overview);
    if (m_state.catalog->models.empty() || argumentsOf(m_link).empty())
        return;
    if (const std::string problem = followLink(std::exchange(m_link, {}), m_state);
        !problem.empty())
        showNotice(qs(problem));
}

void Shell::showStatus()
{
    const Timeline &timeline = m_state.catalog->timeline;
    setWindowTitle(qs(m_state.settings->name + " – benchtrail"));
    const std::string offMain = timeline.offMain().empty()
                                    ? ""
                                    : fmt::format(" and {} off the main line",
                                                  withThousands(std::ssize(timeline.offMain())));
    m_status->setText(qs(fmt::format(
        "{} · {}{} · {}", counted(m_state.catalog->series.size(), "series", "series"),
        counted(timeline.mainLine().size(), "measured commit"), offMain,
        timeline.order() == Order::Source
            ? "in the order of the source's main line"
            : fmt::format("in {} order, so trends are unverified",
                          timeline.order() == Order::File ? "file" : nameOf(timeline.order())))));
    std::vector<std::string> caveats;
    if (m_state.settings->isSynthetic)
        caveats.emplace_back(syntheticNotice);
    if (m_state.catalog->uncheckedRuns > 0)
        caveats.push_back("VALIDATION SKIPPED for "
                          + counted(m_state.catalog->uncheckedRuns, "run"));
    if (m_state.settings->isTemporary)
        caveats.emplace_back("Not stored: Sources can import it into a project");
    m_caveat->setText(qs(joined(caveats, " · ")));
    m_caveat->setVisible(!caveats.empty());
    const auto undecided =
        std::ranges::count_if(m_state.agenda->incidents, [](const Incident &incident) {
            return incident.isOpen() && !incident.ruling;
        });
    m_header->setTitle(Screen::Triage,
                       undecided > 0 ? QString("Triage %1").arg(undecided) : "Triage");
}

void Shell::showNotice(const QString &text)
{
    m_notice->setText(text);
    m_noticeBar->setVisible(!text.isEmpty());
}

void Shell::showActivity(const QString &text, std::size_t done, std::size_t total)
{
    constexpr int steps = 1000;
    m_activity->setText(text);
    m_progress->setRange(0, total > 0 || text.isEmpty() ? steps : 0);
    m_progress->setValue(static_cast<int>(steps * done / std::max<std::size_t>(total, 1)));
    m_activityBar->setVisible(!text.isEmpty());
}

void Shell::closeEvent(QCloseEvent * /*event*/)
{
    preferences::saveLayout(*this);
}

void Shell::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(event->mimeData()->hasUrls());
}

void Shell::dropEvent(QDropEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() != 1)
        return showNotice("Drop one item at a time. To import several files, drop their folder.");
    emit m_state.requests.open(urls[0].isLocalFile() ? urls[0].toLocalFile() : urls[0].toString());
}

void Shell::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        m_navigation->step(event->button() == Qt::BackButton ? -1 : 1);
}

} // namespace benchtrail
