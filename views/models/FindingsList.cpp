#include "views/models/FindingsList.h"

#include "model/report/IncidentText.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <string>

namespace benchtrail {

namespace {

std::vector<Column> findingColumns()
{
    return {{"Change", Qt::AlignRight},
            {"Model", Qt::AlignLeft, 2},
            {"Metric"},
            {"Machine", Qt::AlignLeft, 1},
            {"Before → after", Qt::AlignRight},
            {"Finding", Qt::AlignLeft, 1, 0,
             "A step is provisional until three more points confirm it."},
            {"Commit"},
            {"Subject", Qt::AlignLeft, 3}};
}

Rows findingRows(std::shared_ptr<const Catalog> catalog, std::shared_ptr<const Agenda> agenda,
                 std::vector<const Finding *> findings)
{
    const auto make = [catalog = std::move(catalog),
                       findings](std::size_t row) -> std::vector<Cell> {
        const Finding &finding = *findings[row];
        const Commit &commit = catalog->timeline.at(finding.commit);
        const bool isDrift = finding.type == FindingType::Drift;
        return {
            changeCell(finding.before, finding.after, finding.unit,
                       finding.recoveredAt || finding.isClosed ? theme().dimText
                                                               : colourOf(finding.direction)),
            nameCell(finding.key.benchmark),
            {finding.key.metric},
            {finding.key.machine},
            {formatTransition(finding.before, finding.after, finding.unit), {}, finding.after},
            {std::string(nameOf(finding.direction)) + ", " + formatType(finding), theme().dimText},
            {shortName(commit.name), {}, static_cast<double>(*commit.position)},
            {isDrift
                 ? "gradually since " + shortName(catalog->timeline.at(finding.previousCommit).name)
                 : commit.subject,
             isDrift ? theme().dimText : QColor()}};
    };
    const std::size_t count = findings.size();
    return {count, make,
            [agenda = std::move(agenda), findings = std::move(findings)](std::size_t row) {
                return fmt::format("{} {}", static_cast<std::int64_t>(findings[row]->series),
                                   static_cast<std::int64_t>(findings[row]->commit));
            }};
}

} // namespace

FindingsList::FindingsList(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus)
    : Table(context, "Findings", findingColumns()), m_context(context), m_agenda(agenda),
      m_focus(focus)
{
    const auto select = [this](std::size_t row) { m_focus.selectFinding(*m_shown.at(row)); };
    connect(this, &Table::currentRowChanged, this, select);
    connect(this, &Table::chosen, this, select);
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::scopeChanged, this, request);
    connect(&agenda, &LiveSignal::changed, this, request);
}

void FindingsList::refresh()
{
    m_shown.clear();
    for (const Finding &finding : m_agenda->findings) {
        if (m_context.selection.isInScope(finding))
            m_shown.push_back(&finding);
    }
    setRows(findingRows(m_context.catalog.shared(), m_agenda.shared(), m_shown),
            m_agenda->findings.empty()
                ? "No step or drift beyond the noise. A series needs about six commits to show one."
                : "No finding matches the machine, range and filter chosen above.");
}

} // namespace benchtrail
