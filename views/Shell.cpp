#include "views/Shell.h"

#include "model/Text.h"
#include "model/report/Summary.h"
#include "views/StartScreen.h"
#include "views/Widgets.h"
#include "views/compare/CompareScreen.h"
#include "views/models/ModelsScreen.h"

#include <QLabel>
#include <QMenuBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QVBoxLayout>

namespace benchtrail {
namespace {

enum Tab { ModelsTab, CompareTab };

/// The commands of a screen work, and are enabled in its menu, only while it is shown.
void addScreenMenu(QMenuBar *bar, const QString &title, QWidget *screen, QStackedWidget *screens)
{
    QMenu *menu = bar->addMenu(title);
    QList<QWidget *> owners = screen->findChildren<QWidget *>();
    owners.append(screen);
    for (const QWidget *owner : owners) {
        for (QAction *action : owner->actions()) {
            if (!action->shortcut().isEmpty())
                menu->addAction(action);
        }
    }
    const auto follow = [=] {
        for (QAction *action : menu->actions())
            action->setEnabled(screens->currentWidget() == screen);
    };
    QObject::connect(screens, &QStackedWidget::currentChanged, menu, follow);
    follow();
}

} // namespace

Shell::Shell()
    : m_start(new StartScreen), m_models(new ModelsScreen(m_selection)),
      m_compare(new CompareScreen), m_screens(new QStackedWidget), m_tabs(new QTabBar),
      m_project(makeLabel(Look::Heading)), m_synthetic(makeLabel(Look::Notice, syntheticNotice)),
      m_notice(makeLabel(Look::Notice)), m_status(makeLabel(Look::Dim)),
      m_activity(makeLabel(Look::Normal)), m_stop(new QPushButton("Stop"))
{
    m_screens->addWidget(m_start);
    m_screens->addWidget(m_models);
    m_screens->addWidget(m_compare);
    setCentralWidget(new QWidget);
    auto *layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_header = makeHeader());
    layout->addWidget(m_noticeBar = makeNoticeBar());
    layout->addWidget(m_screens, 1);

    m_status->setAccessibleName("Status");
    m_status->setContentsMargins(8, 0, 8, 0);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(m_status, 1);
    statusBar()->addPermanentWidget(m_activity);
    statusBar()->addPermanentWidget(m_stop);
    connect(m_stop, &QPushButton::clicked, this, &Shell::stopRequested);
    connect(m_compare, &CompareScreen::copied, this,
            [this] { statusBar()->showMessage("Copied the Markdown.", 4000); });
    makeMenus();
    showNotice({});
    showActivity({});
    resize(1440, 860);
}

// The screens refer to the selection, so they go first.
Shell::~Shell()
{
    delete takeCentralWidget();
}

QWidget *Shell::makeHeader()
{
    m_tabs->setAccessibleName("Screens");
    m_tabs->setDrawBase(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    m_tabs->addTab("Models");
    m_tabs->addTab("Compare");
    connect(m_tabs, &QTabBar::currentChanged, this, &Shell::showScreen);
    m_synthetic->setAccessibleName("Synthetic");

    auto *header = new QWidget;
    header->setObjectName("header");
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(12, 0, 12, 1);
    layout->setSpacing(20);
    layout->addWidget(m_project);
    layout->addWidget(m_tabs);
    layout->addStretch();
    layout->addWidget(m_synthetic, 0, Qt::AlignVCenter);
    return header;
}

QWidget *Shell::makeNoticeBar()
{
    m_notice->setAccessibleName("Notice");
    m_notice->setWordWrap(true);
    auto *dismiss = new QPushButton("Dismiss");
    connect(dismiss, &QPushButton::clicked, this, [this] { showNotice({}); });
    auto *bar = new QWidget;
    auto *layout = new QHBoxLayout(bar);
    layout->addWidget(m_notice, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    return bar;
}

void Shell::makeMenus()
{
    QMenu *file = menuBar()->addMenu("&File");
    file->addAction(addCommand(this, "&Open Folder…", {QKeySequence("Ctrl+O")},
                               [this] { m_start->chooseFolder(); }));
    file->addAction(
        addCommand(this, "&Reload", {QKeySequence("F5")}, [this] { emit reloadRequested(); }));
    file->addAction(addCommand(this, "&Quit", {QKeySequence("Ctrl+Q")}, [this] { close(); }));

    QMenu *go = menuBar()->addMenu("&Go");
    go->addAction(addCommand(this, "&Models", {QKeySequence("Ctrl+1")},
                             [this] { m_tabs->setCurrentIndex(ModelsTab); }));
    go->addAction(addCommand(this, "&Compare", {QKeySequence("Ctrl+2")},
                             [this] { m_tabs->setCurrentIndex(CompareTab); }));
    go->addAction(
        addCommand(this, "Compare the Commit at the C&ursor", {QKeySequence("Ctrl+D")}, [this] {
            if (const std::optional<CommitId> commit = m_selection.commit()) {
                m_tabs->setCurrentIndex(CompareTab);
                m_compare->compareCommit(m_selection.overview().timeline.at(*commit));
            }
        }));
    addScreenMenu(menuBar(), "&Models", m_models, m_screens);
    addScreenMenu(menuBar(), "&Compare", m_compare, m_screens);
}

void Shell::showScreen(int tab)
{
    if (m_selection.overview().models.empty())
        return;
    QWidget *screen = tab == CompareTab ? static_cast<QWidget *>(m_compare) : m_models;
    if (screen != m_screens->currentWidget()) {
        m_screens->setCurrentWidget(screen);
        screen->setFocus();
    }
    if (tab == CompareTab)
        m_compare->requestComparison();
}

void Shell::showStart(const QString &heading, const QString &explanation)
{
    m_selection.setOverview(std::make_shared<Overview>());
    m_compare->clearRevisions();
    m_start->showState(heading, explanation);
    m_screens->setCurrentWidget(m_start);
    m_header->hide();
    m_status->clear();
    setWindowTitle("benchtrail");
}

void Shell::showOverview(std::shared_ptr<const Overview> overview)
{
    const Timeline &timeline = overview->timeline;
    setWindowTitle(qs(overview->projectName + " – benchtrail"));
    m_project->setText(qs(elided(overview->projectName, 40)));
    m_synthetic->setVisible(overview->isSynthetic);
    m_status->setText(qs(counted(overview->series.size(), "series", "series") + " · "
                         + counted(timeline.mainLine().size(), "measured commit") + " · "
                         + describe(timeline.order())));
    m_header->show();
    m_compare->setTimeline(timeline);
    m_selection.setOverview(std::move(overview));
    showScreen(m_tabs->currentIndex());
}

void Shell::showNotice(const QString &text)
{
    m_notice->setText(text);
    m_noticeBar->setVisible(!text.isEmpty());
}

void Shell::showActivity(const QString &text)
{
    m_activity->setText(text);
    m_stop->setVisible(!text.isEmpty());
}

} // namespace benchtrail
