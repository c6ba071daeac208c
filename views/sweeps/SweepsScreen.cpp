#include "views/sweeps/SweepsScreen.h"

#include "model/base/Text.h"
#include "model/report/SweepReport.h"
#include "views/compare/RevisionBox.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/sweeps/SweepMap.h"
#include "views/sweeps/SweepPlot.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include <QStackedWidget>
#include <algorithm>

namespace benchtrail {

SweepsScreen::SweepsScreen(Context &context, const Live<ProjectSettings> &settings,
                           const Live<Agenda> &agenda, const Live<Families> &families)
    : m_context(context), m_agenda(agenda), m_families(families),
      m_list(new Table(context, "Families",
                       {{"Family", Qt::AlignLeft, 1},
                        {"Worst", Qt::AlignRight, 0, 0, "The family's worst open regression."}})),
      m_metric(makeChooser("Metric")), m_key(makeChooser("Parameter")),
      m_ratioKey(makeChooser("Ratio")), m_base(new RevisionBox("Sweep base", "No base revision")),
      m_head(new RevisionBox("Sweep head", "The latest results")),
      m_readout(makeParagraph(Look::Normal, "Point")),
      m_problem(makeParagraph(Look::Dim, "No sweep")), m_pages(new QStackedWidget),
      m_plot(new SweepPlot), m_map(new SweepMap)
{
    m_list->setSelectionMode(Table::SingleSelection);
    fill(this, makeSplitter("sweeps", Qt::Horizontal, {m_list, makeViews(settings)}, {2200, 7800}));
    setFocusProxy(m_plot);
    addCommand(this, "&Next Family", {{"J"}}, [this] { m_list->moveCurrentBy(1); });
    addCommand(this, "Pre&vious Family", {{"K"}}, [this] { m_list->moveCurrentBy(-1); });
    addCommand(this, "Choose the &Base", {{"Ctrl+L"}}, [this] {
        m_base->setFocus();
        m_base->selectAll();
    });
    for (const auto &entry :
         {std::pair(m_metric, "M"), std::pair(m_key, "X"), std::pair(m_ratioKey, "R")}) {
        QComboBox *chooser = entry.first;
        chooser->setEnabled(false);
        addCommand(this, "Choose the " + chooser->accessibleName(), {{entry.second}},
                   [chooser] { chooser->showPopup(); });
        connect(chooser, &QComboBox::activated, this, [this, chooser] {
            (chooser == m_metric ? m_query.metric
             : chooser == m_key  ? m_query.key
                                 : m_query.ratioKey) = chosenIn(chooser);
            requestSweep();
        });
    }
    for (RevisionBox *box : {m_base, m_head}) {
        connect(box, &RevisionBox::entered, this, [this] {
            m_query.base = m_base->revision();
            m_query.head = m_head->revision();
            requestSweep();
        });
    }
    connect(m_list, &Table::currentRowChanged, this, [this](std::size_t row) {
        if (m_listed.at(row).name != m_query.family)
            choose(m_listed.at(row), m_query);
    });

    const auto refresh = whenVisible(this, [this] { listFamilies(); });
    connect(&families, &LiveSignal::changed, this, refresh);
    connect(&context.selection, &Selection::scopeChanged, this, refresh);
    connect(&context.catalog, &LiveSignal::changed, this, [this] {
        for (RevisionBox *box : {m_base, m_head})
            box->offer(m_context.catalog.shared());
        if (m_context.catalog->models.empty())
            m_query = {};
    });
    connect(&context.selection, &Selection::restored, this, [this, refresh](const Place &place) {
        if (place.screen != Screen::Sweeps || place.sweep == m_query)
            return;
        m_query = place.sweep;
        m_context.selection.recordQuery(m_query);
        refresh();
    });
}

QWidget *SweepsScreen::makeViews(const Live<ProjectSettings> &settings)
{
    auto *scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_map);
    scroller->setFocusProxy(m_map);
    QTabWidget *tabs =
        makeTabs("Curves and heat map", {{"Curves", m_plot}, {"Heat map", scroller}});
    addCommand(this, "Curves or &Heat Map", {{"H"}}, [tabs] {
        tabs->setCurrentIndex(1 - tabs->currentIndex());
        tabs->currentWidget()->setFocus();
    });
    connect(tabs, &QTabWidget::currentChanged, this,
            [this, tabs] { setFocusProxy(tabs->currentWidget()); });
    for (SweepView *view : std::initializer_list<SweepView *>{m_plot, m_map}) {
        connect(view, &SweepView::pointed, this,
                [this, view](const Curve &curve, const SweepPoint &point) {
                    m_readout->setText(qs(elided(describe(point, curve, *view->panel()), 150)));
                });
        connect(view, &SweepView::chosen, this,
                [this](const Curve &curve, const SweepPoint &point) {
                    m_context.selection.goTo(
                        {Screen::Models, point.benchmark, curve.machine, point.commit});
                });
    }
    QPushButton *exporter = makeExportButton(
        m_context, this,
        [this] { return m_plot->panel() ? qs(m_plot->panel()->family) : QString(); },
        [this, &settings](int width) {
            return drawingOf(std::span(m_plot->panel().get(), 1), width, settings->isSynthetic);
        });
    m_problem->setAlignment(Qt::AlignCenter);
    m_problem->setMargin(40);
    m_pages->addWidget(makeColumn({tabs, m_readout}, tabs));
    m_pages->addWidget(m_problem);
    m_readout->setContentsMargins(12, 4, 12, 8);
    return makeColumn(
        {makeBar({m_metric, makeLabel(Look::Dim, "against"), m_key,
                  makeLabel(Look::Dim, "ratio over"), m_ratioKey, stretch, exporter}),
         makeBar({makeLabel(Look::Dim, "From"), m_base, makeLabel(Look::Dim, "to"), m_head}),
         m_pages},
        m_pages);
}

const Finding *SweepsScreen::worstOf(const SweptFamily &family) const
{
    const std::set<SeriesId> series(family.series.begin(), family.series.end());
    const auto worst = std::ranges::find_if(m_agenda->findings, [&](const Finding &finding) {
        return finding.isOpenRegression() && series.contains(finding.series)
               && m_context.selection.isInScope(finding);
    });
    return worst == m_agenda->findings.end() ? nullptr : &*worst;
}

void SweepsScreen::listFamilies()
{
    if (!m_families.shared()) {
        emit m_context.requests.findFamilies();
        return;
    }
    m_listed.clear();
    std::ranges::copy_if(m_families->swept, std::back_inserter(m_listed),
                         [this](const SweptFamily &family) {
                             return std::ranges::any_of(family.series, [this](SeriesId id) {
                                 return m_context.selection.isInScope(id);
                             });
                         });
    std::vector<std::vector<Cell>> rows;
    for (const SweptFamily &family : m_listed) {
        const Finding *worst = worstOf(family);
        rows.push_back(
            {nameCell(family.name),
             worst ? changeCell(worst->before, worst->after, "", theme().regression) : Cell()});
    }
    m_list->setRows({rows.size(), [rows](std::size_t row) { return rows[row]; }}, "");
    if (m_listed.empty())
        return showProblem(
            m_families->swept.empty()
                ? "No benchmarks differ only in a parameter. Names such as gemm/N=1024 and "
                  "BM_copy/64 have one, and so do the rows of most tables."
                : "No family passes the filters above.");
    auto chosen = std::ranges::find(m_listed, m_query.family, &SweptFamily::name);
    if (chosen == m_listed.end())
        chosen = std::ranges::max_element(m_listed, {}, [this](const SweptFamily &family) {
            return std::pair(worstOf(family) != nullptr, family.benchmarkCount);
        });
    choose(*chosen, m_query);
    m_list->setCurrentRow(static_cast<std::size_t>(chosen - m_listed.begin()));
}

void SweepsScreen::choose(const SweptFamily &family, SweepQuery query)
{
    // When the user opens a family that has regressed, the base is the commit before the
    // regression.
    if (const Finding *worst =
            query.family != family.name && query.head.empty() ? worstOf(family) : nullptr) {
        query.base = m_context.catalog->timeline.at(worst->previousCommit).name;
        query.metric = worst->key.metric;
    }
    query.family = family.name;
    query.metric = offerChoices(m_metric, family.metrics, query.metric);
    query.key = offerChoices(m_key, family.keys, query.key);
    m_base->setRevision(query.base);
    m_head->setRevision(query.head);
    m_query = std::move(query);
    requestSweep();
}

void SweepsScreen::requestSweep()
{
    if (m_query.family.empty())
        return;
    m_context.selection.recordQuery(m_query);
    emit m_context.requests.sweep(m_query);
}

void SweepsScreen::showPanel(const std::shared_ptr<const SweepPanel> &panel)
{
    if (!panel)
        return showProblem("Nothing in this family has that metric and parameter at these "
                           "revisions. Choose others above.");
    m_pages->setCurrentIndex(0);
    m_plot->setPanel(panel);
    m_map->setPanel(panel);
    offerChoices(m_ratioKey, panel->varying, panel->reference.key);
    m_readout->setText(
        "Point at a value, or move with the arrow keys. A click or Enter leads to its history.");
}

void SweepsScreen::showProblem(const QString &message)
{
    m_plot->setPanel(nullptr);
    m_map->setPanel(nullptr);
    m_problem->setText(message);
    m_pages->setCurrentWidget(m_problem);
}

} // namespace benchtrail
