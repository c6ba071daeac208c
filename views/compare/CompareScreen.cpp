#include "views/compare/CompareScreen.h"

#include "model/report/Summary.h"
#include "model/report/Why.h"
#include "model/results/Model.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/verdicts/KernelVerdicts.h"
#include "views/compare/AcceptDialog.h"
#include "views/compare/AcrossBar.h"
#include "views/compare/RevisionBox.h"
#include "views/compare/RowCells.h"
#include "views/kernels/KernelPane.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Table.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>
#include <QSplitter>
#include <QStringList>
#include <QTreeView>

#include <algorithm>
#include <optional>
#include <set>
#include <span>

namespace benchtrail {

namespace {

/// Indices in the "Against" chooser. Its first three entries are the values of Against.
constexpr int againstRevision = 3;
constexpr int againstOtherSide = 4;

enum class Verdicts { All, Moved, Worse };

} // namespace

CompareScreen::CompareScreen(Context &context, const Live<Agenda> &agenda,
                             const Live<KernelHistory> &kernelHistory,
                             const Live<Families> &families, AcceptDialog *acceptDialog)
    : m_context(context), m_acceptDialog(acceptDialog),
      m_against(makeChooser("Against", {"its baseline", "the latest tag", "the goldens",
                                        "this revision:", "itself, across:"})),
      m_base(new RevisionBox("Base", "or type a commit, tag, branch or date")),
      m_head(new RevisionBox("Head", "A commit, tag, branch or date")),
      m_across(new AcrossBar(context.requests, families)),
      m_verdicts(makeChooser("Verdicts", {"All rows", "What moved", "Worse or failed"})),
      m_verdict(makeParagraph(Look::Heading, "Verdict")),
      m_explanation(makeParagraph(Look::Dim, "Explanation")),
      m_why(makeParagraph(Look::Normal, "Why")), m_table(new Table(context, "Rows", rowColumns())),
      m_kernels(new KernelPane(context, kernelHistory)),
      m_preview(makeTextView(
          "Markdown", "The comment for a pull request appears here once there is a comparison."))
{
    QWidget *sides = makeBar({makeLabel(Look::Dim, "Compare"), m_head,
                              makeLabel(Look::Dim, "against"), m_against, m_base, m_across});
    m_across->hide();
    QSplitter *below = makeSplitter("compare", Qt::Horizontal,
                                    {makeRowPanel(), makeMarkdownPanel()}, {7200, 2800});
    sides->setObjectName("header");
    fill(this, makeColumn({sides, below}, below));
    setMarkdown({});
    addCommand(this, "Choose the &Head", {{"Ctrl+L"}}, [this] {
        m_head->setFocus();
        m_head->selectAll();
    });

    connect(m_head, &RevisionBox::entered, this, &CompareScreen::requestComparison);
    connect(m_base, &RevisionBox::entered, this, [this] {
        m_against->setCurrentIndex(m_base->revision().empty() ? 0 : againstRevision);
        requestComparison();
    });
    connect(m_against, &QComboBox::activated, this, [this](int index) {
        if (index == againstRevision)
            m_base->setFocus();
        else
            m_base->clear();
        requestComparison();
    });
    connect(m_against, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_base->setVisible(index != againstOtherSide);
        m_across->setVisible(index == againstOtherSide);
    });
    connect(m_across, &AcrossBar::changed, this, &CompareScreen::requestComparison);
    connect(m_verdicts, &QComboBox::currentIndexChanged, this, &CompareScreen::showRows);
    connect(&context.selection, &Selection::scopeChanged, this,
            whenVisible(this, [this] { showRows(); }));
    const auto request = whenVisible(this, [this] { requestComparison(); });
    connect(&context.catalog, &LiveSignal::changed, this, &CompareScreen::followCatalog);
    // Accepting an incident changes verdicts. New results also replace the agenda, so this one
    // connection covers both.
    connect(&agenda, &LiveSignal::changed, this, request);
    connect(&context.requests, &Requests::showComparison, this,
            [this, request](const CompareQuery &query) {
                setQuery(query);
                request();
                m_context.selection.show(Screen::Compare);
            });
    connect(&context.selection, &Selection::restored, this, [this, request](const Place &place) {
        if (place.screen != Screen::Compare || place.comparison == CompareQuery())
            return;
        setQuery(place.comparison);
        request();
    });
}

void CompareScreen::setQuery(const CompareQuery &query)
{
    const QSignalBlocker quiet(m_across);
    if (!query.head.empty())
        m_head->setRevision(query.head);
    m_base->setRevision(query.base);
    if (query.across)
        m_across->setAcross(*query.across);
    m_against->setCurrentIndex(query.across         ? againstOtherSide
                               : query.base.empty() ? static_cast<int>(query.against)
                                                    : againstRevision);
    m_context.selection.recordQuery(query);
}

QWidget *CompareScreen::makeRowPanel()
{
    const auto plotRow = [this] {
        const std::optional<std::size_t> row = m_table->currentRow();
        if (!row)
            return;
        const SeriesKey &key = m_shown.at(*row)->series.key;
        m_context.selection.selectModel(key.benchmark, key.machine);
        m_context.selection.show(Screen::Models);
    };
    addCommand(m_table, "Show the Row's Plots", {{"Return"}}, plotRow)
        ->setShortcutContext(Qt::WidgetShortcut);
    connect(m_table, &QTreeView::doubleClicked, this, plotRow);
    m_accept = makeButton(
        addCommand(this, "&Accept as golden…", {{"Ctrl+G"}}, [this] { offerAcceptance(); }));
    m_accept->setToolTip("Makes the head's values the goldens for the selected rows, or for all "
                         "changed rows if none is selected (Ctrl+G)");
    m_explanation->setContentsMargins(12, 0, 12, 6);
    m_why->setContentsMargins(12, 6, 12, 6);
    m_why->hide();
    QTabWidget *tabs =
        makeTabs("Results and kernels",
                 {{"Results", makeColumn({m_why, m_table}, m_table)}, {"Kernels", m_kernels}});
    tabs->widget(0)->setFocusProxy(m_table);
    setFocusProxy(m_table);
    connect(tabs, &QTabWidget::currentChanged, this,
            [this, tabs] { setFocusProxy(tabs->currentWidget()); });
    addKernelsCommand(this, tabs);
    return makeColumn({makeBar({m_verdict, m_verdicts, m_accept}, m_verdict), m_explanation, tabs},
                      tabs);
}

QWidget *CompareScreen::makeMarkdownPanel()
{
    QPushButton *copy = makeButton(addCommand(this, "&Copy", {{"Ctrl+Shift+C"}}, [this] {
        if (m_markdown.isEmpty())
            return;
        QApplication::clipboard()->setText(m_markdown);
        emit m_context.requests.announce("Copied the Markdown.");
    }));
    QPushButton *save = makeButton(addCommand(this, "&Save…", {{"Ctrl+S"}}, [this] {
        if (!m_markdown.isEmpty())
            chooseFileToSave(this, "benchmarks.md", "Markdown (*.md)",
                             [this, markdown = m_markdown](const QString &file) {
                                 emit m_context.requests.save(file, markdown.toUtf8());
                             });
    }));
    m_needReport.append({copy, save});
    return makeColumn(
        {makeBar({makeLabel(Look::Heading, "Markdown"), stretch, copy, save}), m_preview},
        m_preview);
}

void CompareScreen::followCatalog()
{
    const Timeline &timeline = m_context.catalog->timeline;
    for (RevisionBox *box : {m_base, m_head}) {
        box->offer(m_context.catalog.shared());
        if (timeline.commits().empty())
            box->clear();
    }
    if (timeline.commits().empty())
        m_against->setCurrentIndex(0);
    else if (m_head->text().isEmpty())
        m_head->setRevision(
            (timeline.mainLine().empty() ? timeline.commits() : timeline.mainLine()).back().name);
}

void CompareScreen::requestComparison()
{
    setMarkdown({}); // the previous comparison must not be copied while this one loads
    const bool needsBase = m_against->currentIndex() == againstRevision;
    const bool isAcross = m_against->currentIndex() == againstOtherSide;
    if (m_head->revision().empty() || (needsBase && m_base->revision().empty()))
        return showProblem("Type a commit, tag, branch or date above, and press Enter.");
    if (isAcross && !m_across->across())
        return showProblem("Comparing within one revision needs two machines, or benchmarks that "
                           "differ in a parameter.");
    const CompareQuery query{
        needsBase ? m_base->revision() : "", m_head->revision(),
        needsBase || isAcross ? Against::Main : static_cast<Against>(m_against->currentIndex()),
        isAcross ? m_across->across() : std::nullopt};
    m_context.selection.recordQuery(query);
    emit m_context.requests.compare(query);
}

void CompareScreen::showReport(std::shared_ptr<const Report> report, const QString &markdown)
{
    // Rows that were selected in one comparison must not be accepted in the next.
    if (m_report && m_report->rerunCommand != report->rerunCommand)
        m_table->clearSelection();
    m_report = std::move(report);
    const Comparison &comparison = m_report->comparisons.front();
    m_verdict->setText(qs(verdictLine(comparison)));
    m_explanation->setText(
        qs(baselineLine(comparison.baseline) + " " + coverageLine(comparison)).remove('`'));
    showWhy(m_why, whyOf(explanationsOfNews(comparison)));
    m_kernels->setExplanations({m_report, &comparison.explanations});
    setMarkdown(markdown);
    showRows();
}

void CompareScreen::showRows()
{
    const Scope &scope = m_context.selection.scope();
    const NameFilter filter = scope.filter();
    const auto verdicts = static_cast<Verdicts>(m_verdicts->currentIndex());
    const Verdict mildest = verdicts == Verdicts::Worse   ? Verdict::Regression
                            : verdicts == Verdicts::Moved ? Verdict::New
                                                          : Verdict::Unchanged;
    m_shown.clear();
    for (const Row &row :
         m_report ? std::span(m_report->comparisons.front().rows) : std::span<const Row>()) {
        const SeriesKey &key = row.series.key;
        if (row.verdict <= mildest
            && (scope.machine.empty() || key.machine == scope.machine
                || key.machine == targetOfCard(scope.machine))
            && filter.matches(key.benchmark, row.series))
            m_shown.push_back(&row);
    }
    m_table->setRows(
        {m_shown.size(),
         [report = m_report, shown = m_shown](std::size_t row) { return rowCells(*shown[row]); },
         [report = m_report, shown = m_shown](std::size_t row) {
             return shown[row]->series.key.benchmark + shown[row]->series.key.metric
                    + shown[row]->series.key.machine;
         }},
        m_report && !m_report->comparisons.front().rows.empty()
            ? "No row passes the filters above. The Markdown has them all."
            : "Choose another head or base above.");
}

void CompareScreen::showProblem(const QString &message)
{
    m_report.reset();
    m_verdict->setText("Nothing was compared");
    m_explanation->setText(message);
    showWhy(m_why, {});
    m_kernels->setExplanations(nullptr);
    setMarkdown({});
    showRows();
}

void CompareScreen::setMarkdown(const QString &markdown)
{
    m_markdown = markdown;
    m_preview->setPlainText(markdown);
    for (QPushButton *button : m_needReport)
        button->setEnabled(!markdown.isEmpty());
    m_accept->setEnabled(!markdown.isEmpty() && !showsOneRevision());
}

bool CompareScreen::showsOneRevision() const
{
    return m_context.selection.place().comparison.across.has_value();
}

void CompareScreen::offerAcceptance()
{
    if (m_markdown.isEmpty())
        return;
    // The shortcut and the menu entry get here even while the button is disabled.
    if (showsOneRevision()) {
        emit m_context.requests.announce(
            "Goldens cannot be accepted from a comparison across machines or parameters.");
        return;
    }
    std::set<SeriesKey> series;
    for (const std::size_t row : m_table->selectedRows())
        series.insert(m_shown.at(row)->series.key);
    for (const Row *row : series.empty() ? m_shown : std::vector<const Row *>()) {
        if (row->verdict == Verdict::Regression || row->verdict == Verdict::Improvement)
            series.insert(row->series.key);
    }
    if (series.empty())
        emit m_context.requests.announce(
            "Nothing moved. Select the rows whose values should be the goldens.");
    else
        m_acceptDialog->offer({m_report->headCommit, std::move(series)});
}

} // namespace benchtrail
