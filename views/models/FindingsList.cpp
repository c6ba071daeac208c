#include "views/models/FindingsList.h"

#include "model/Text.h"
#include "model/report/Numbers.h"
#include "views/Selection.h"
#include "views/TableModel.h"
#include "views/Theme.h"
#include "views/Widgets.h"

#include <QLabel>
#include <QTreeView>
#include <QVBoxLayout>

#include <algorithm>

namespace benchtrail {
namespace {

std::vector<TableModel::Cell> cellsOf(const Finding &finding, const Timeline &timeline)
{
    const Commit &commit = timeline.at(finding.commit);
    const bool isDrift = finding.type == FindingType::Drift;
    const std::size_t span =
        timeline.indexOf(finding.commit).value() - timeline.indexOf(finding.previousCommit).value();
    const QColor colour = finding.recoveredAt ? theme().dimText : colourOf(finding);
    return {{formatChange(finding.before, finding.after, finding.unit), colour},
            {finding.key.benchmark},
            {finding.key.metric},
            {finding.key.machine},
            {formatTransition(finding.before, finding.after, finding.unit)},
            {std::string(nameOf(finding.direction)) + ", " + formatType(finding), theme().dimText},
            {shortName(commit.name)},
            {isDrift ? "spread over " + counted(span, "measured commit") : commit.subject,
             isDrift ? theme().dimText : QColor()}};
}

QString summaryOf(const std::vector<const Finding *> &findings)
{
    if (findings.empty())
        return "No step or drift beyond the noise. A series needs about six commits to show one.";
    const auto countIf = [&](const auto &condition) {
        return static_cast<std::size_t>(std::ranges::count_if(findings, condition));
    };
    const std::size_t open =
        countIf([](const Finding *finding) { return finding->isOpenRegression(); });
    const std::size_t recovered =
        countIf([](const Finding *finding) { return finding->recoveredAt.has_value(); });
    return qs(
        joined({counted(open, "open regression"), counted(recovered, "recovered", "recovered"),
                counted(findings.size() - open - recovered, "improvement")},
               " · "));
}

} // namespace

FindingsList::FindingsList(Selection &selection)
    : m_selection(selection), m_summary(makeLabel(Look::Dim)), m_view(makeTable("Findings")),
      m_table(new TableModel({{"Change", Qt::AlignRight},
                              {"Model"},
                              {"Metric"},
                              {"Machine"},
                              {"Before → after", Qt::AlignRight},
                              {"Finding"},
                              {"Commit"},
                              {"Subject"}},
                             m_view))
{
    setObjectName("panel");
    setAttribute(Qt::WA_StyledBackground);
    auto *heading = new QHBoxLayout;
    heading->setContentsMargins(12, 8, 12, 2);
    heading->setSpacing(12);
    heading->addWidget(makeLabel(Look::Heading, "Findings, worst first"));
    heading->addWidget(m_summary, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(m_view);

    const auto select = [this](const QModelIndex &index) {
        if (index.isValid())
            m_selection.selectFinding(*m_shown.at(static_cast<std::size_t>(index.row())));
    };
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, select);
    connect(m_view, &QTreeView::clicked, this, select);
    addCommand(this, "&Next Finding", {QKeySequence("F8")}, [this] { moveBy(1); });
    addCommand(this, "&Previous Finding", {QKeySequence("Shift+F8")}, [this] { moveBy(-1); });
    connect(&selection, &Selection::overviewChanged, this, &FindingsList::rebuild);
    connect(&selection, &Selection::filterChanged, this, &FindingsList::rebuild);
}

void FindingsList::rebuild()
{
    m_table->setRows(0, {});
    m_shown.clear();
    for (const Finding &finding : m_selection.overview().findings) {
        if (m_selection.passesFilter(finding.key.benchmark))
            m_shown.push_back(&finding);
    }
    m_table->setRows(m_shown.size(), [this](std::size_t row) {
        return cellsOf(*m_shown[row], m_selection.overview().timeline);
    });
    m_summary->setText(summaryOf(m_shown));
}

void FindingsList::moveBy(int rows)
{
    if (!m_shown.empty())
        m_view->setCurrentIndex(m_table->index(std::clamp(m_view->currentIndex().row() + rows, 0,
                                                          static_cast<int>(m_shown.size()) - 1),
                                               0));
}

} // namespace benchtrail
