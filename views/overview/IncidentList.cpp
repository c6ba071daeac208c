#include "views/overview/IncidentList.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/results/Commit.h"
#include "model/triage/Finding.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QCheckBox>

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>

namespace benchtrail {

namespace {

std::vector<Cell> cellsOf(const Incident &incident, const Agenda &agenda, const Timeline &timeline)
{
    const Finding &worst = agenda.findings[incident.findings.front()];
    const Commit &commit = timeline.at(incident.commit);
    const std::string state = stateOf(incident, agenda);
    return {
        changeCell(worst.before, worst.after, worst.unit,
                   incident.isRecovered || incident.isClosed || incident.isOfDip || incident.isMinor
                       ? theme().dimText
                       : colourOf(incident.direction)),
        nameCell(worst.key.benchmark),
        {withThousands(std::ssize(incident.findings)),
         {},
         static_cast<double>(incident.findings.size()),
         false,
         {},
         [&](double) {
             return fmt::format("{} of {}, on {}", affectedMetrics(incident, agenda),
                                affectedModels(incident, agenda),
                                affectedMachines(incident, agenda));
         }},
        {commit.bestTime() ? isoDate(*commit.bestTime()) : "", theme().dimText,
         static_cast<double>(*commit.position)},
        {(state.empty() ? "" : state + " · ") + culpritOf(incident, timeline)}};
}

} // namespace

IncidentList::IncidentList(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus)
    : Table(
        context, "Incidents",
        {{"Worst", Qt::AlignRight},
         {"In", Qt::AlignLeft, 2},
         {"Findings", Qt::AlignRight, 0, 0, "How many series moved in the same range of commits."},
         {"Date"},
         {"Seen at", Qt::AlignLeft, 2, 0,
          "The commit at which the change shows. Choose the incident to see its cause."}}),
      m_context(context), m_agenda(agenda), m_focus(focus), m_headline(makeLabel(Look::Heading)),
      m_showsAll(new QCheckBox("Closed ones and improvements too"))
{
    m_headline->setAccessibleName("Headline");
    m_showsAll->setAccessibleName("All incidents");
    addCommand(this, "Also Closed Incidents and &Improvements", {{"I"}},
               [this] { m_showsAll->click(); });
    connect(m_showsAll, &QCheckBox::toggled, this, &IncidentList::refresh);
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::scopeChanged, this, request);
    connect(&agenda, &LiveSignal::changed, this, request);
    connect(this, &Table::chosen, this, [this](std::size_t row) {
        m_focus.selectIncident(*m_shown.at(row));
        m_context.selection.show(Screen::Models);
    });
}

void IncidentList::refresh()
{
    const std::shared_ptr<const Catalog> catalog = m_context.catalog.shared();
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const auto isInScope = [&](std::size_t index) {
        return m_context.selection.isInScope(agenda->findings[index]);
    };
    std::size_t open = 0;
    m_shown.clear();
    for (const Incident &incident : agenda->incidents) {
        if (std::ranges::none_of(incident.findings, isInScope))
            continue;
        open += incident.isOpen() ? 1U : 0U;
        if (incident.isOpen() || m_showsAll->isChecked())
            m_shown.push_back(&incident);
    }
    const bool isShort = catalog->timeline.mainLine().size() < 6;
    m_headline->setText(qs(open > 0  ? counted(open, "open incident")
                           : isShort ? "Too little history for trends"
                                     : "No open incident"));
    setRows({m_shown.size(),
             [catalog, agenda, shown = m_shown](std::size_t row) {
                 return cellsOf(*shown[row], *agenda, catalog->timeline);
             },
             [catalog, agenda, shown = m_shown](std::size_t row) {
                 return catalog->timeline.at(shown[row]->commit).name
                        + std::string(nameOf(shown[row]->direction));
             }},
            isShort
                ? "A noisy series needs about six commits to show a change. Add more results under "
                  "Sources, or compare two commits under Compare."
                : "No open regression matches the machine, range and filter chosen above.");
}

} // namespace benchtrail
