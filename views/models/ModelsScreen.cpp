#include "views/models/ModelsScreen.h"

#include "model/Text.h"
#include "views/Selection.h"
#include "views/Theme.h"
#include "views/Widgets.h"
#include "views/models/CommitDetails.h"
#include "views/models/FindingsList.h"
#include "views/models/ModelTree.h"
#include "views/models/PlotStack.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QSplitter>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace benchtrail {
namespace {

/// The widget at `stretching` gets the room that a larger window adds.
QSplitter *makeSplitter(Qt::Orientation orientation, QWidget *first, QWidget *second,
                        const QList<int> &sizes, int stretching)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(stretching, 1);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

ModelsScreen::ModelsScreen(Selection &selection)
    : m_selection(selection), m_title(makeLabel(Look::Heading)), m_machines(new QComboBox),
      m_offMain(new QCheckBox("Off the main line")), m_plots(new PlotStack(selection)),
      m_inspector(new QTextBrowser)
{
    m_inspector->setAccessibleName("Inspector");
    m_inspector->document()->setDocumentMargin(12);
    QSplitter *plots = makeSplitter(Qt::Horizontal, makePlotPanel(), m_inspector, {700, 230}, 0);
    QSplitter *right =
        makeSplitter(Qt::Vertical, plots, new FindingsList(selection), {440, 210}, 0);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(makeSplitter(Qt::Horizontal, new ModelTree(selection), right, {320, 910}, 1));
    setFocusProxy(m_plots);

    addCommand(this, "Next &Machine", {QKeySequence("Ctrl+M")}, [this] {
        if (const Model *model = m_selection.model())
            m_selection.selectMachine(model->machines.at(
                static_cast<std::size_t>(m_machines->currentIndex() + 1) % model->machines.size()));
    });
    addCommand(this, "Results Off the Main &Line", {QKeySequence("Ctrl+L")},
               [this] { m_offMain->click(); });
    connect(m_machines, &QComboBox::activated, this, [this](int index) {
        m_selection.selectMachine(
            m_selection.model()->machines.at(static_cast<std::size_t>(index)));
    });
    connect(m_offMain, &QCheckBox::toggled, m_plots, &PlotStack::setShowsOffMain);
    connect(&selection, &Selection::overviewChanged, this, [this] { m_history.reset(); });
    connect(&selection, &Selection::commitChanged, this, &ModelsScreen::followCommit);
}

QWidget *ModelsScreen::makePlotPanel()
{
    m_title->setAccessibleName("Model");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setWordWrap(true);
    m_machines->setAccessibleName("Machine");
    m_machines->setToolTip("The machine (Ctrl+M for the next)");
    m_machines->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_offMain->setAccessibleName("Off the main line");
    m_offMain->setToolTip("Also plot pull requests and other commits that feed no trend (Ctrl+L)");
    auto *heading = new QHBoxLayout;
    heading->setContentsMargins(12, 8, 12, 0);
    heading->setSpacing(12);
    heading->addWidget(m_title, 1);
    heading->addWidget(m_offMain);
    heading->addWidget(m_machines);

    auto *scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_plots);
    QLabel *key = makeLabel(Look::Dim, "Band: noise   ○ outside it   ▲▼ finding   × failed   - - "
                                       "golden limit   ·   Scroll to zoom, drag to pan");
    key->setFont(smallFont());
    key->setContentsMargins(12, 0, 12, 6);
    key->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    QWidget *panel = makePanel();
    auto *layout = new QVBoxLayout(panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(scroller, 1);
    layout->addWidget(key);
    return panel;
}

void ModelsScreen::showHistory(std::shared_ptr<const ModelHistory> history)
{
    m_history = std::move(history);
    followModel();
    m_plots->setHistory(m_history);
    followCommit();
}

void ModelsScreen::followModel()
{
    m_title->setText(qs(elided(m_history->benchmark, 140)));
    m_title->setToolTip(plainToolTip(m_history->benchmark));
    m_machines->clear();
    for (const ModelOnMachine &machine : m_selection.model()->machines) {
        m_machines->addItem(qs(elided(machine.machine, 40)));
        if (machine.machine == m_history->machine)
            m_machines->setCurrentIndex(m_machines->count() - 1);
    }

    std::set<CommitId> offMain;
    bool hasMainLine = false;
    for (const SeriesHistory &series : m_history->series) {
        for (const Point &point : series.points) {
            if (m_selection.overview().timeline.at(point.commit).onMain())
                hasMainLine = true;
            else
                offMain.insert(point.commit);
        }
    }
    m_offMain->setText(QString("%1 off the main line").arg(offMain.size()));
    m_offMain->setVisible(!offMain.empty());
    if (!hasMainLine)
        m_offMain->setChecked(true);
}

void ModelsScreen::followCommit()
{
    const Timeline &timeline = m_selection.overview().timeline;
    if (m_history && m_selection.commit() && timeline.indexOf(*m_selection.commit()))
        m_inspector->setHtml(
            commitDetails(timeline.at(*m_selection.commit()), *m_history, timeline, Detail::Full));
}

} // namespace benchtrail
