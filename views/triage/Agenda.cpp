#include "views/triage/Agenda.h"

#include "model/answers/Overview.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"
#include "views/models/FindingsList.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace benchtrail {

Agenda::Agenda(Context &context)
    : Table(context, "Agenda", {{"Worst", Qt::AlignRight}, {"In", Qt::AlignLeft, 1}, {"State"}}),
      m_selection(context.selection), m_headline(makeParagraph(Look::Dim, "Meeting"))
{
    setSelectionMode(SingleSelection);
    connect(&m_selection, &Selection::overviewChanged, this,
            whenVisible(this, [this] { refresh(); }));
    connect(&m_selection, &Selection::screenChanged, this, [this] {
        if (m_selection.place().screen == Screen::Triage)
            refresh();
    });
    connect(this, &Table::currentRowChanged, this, [this](std::size_t row) {
        if (m_selection.incident() != m_incidents.at(row))
            m_selection.selectIncident(*m_incidents.at(row));
    });
}

void Agenda::refresh()
{
    const std::shared_ptr<const Overview> overview = m_selection.sharedOverview();
    const std::optional<std::size_t> meeting = lastMeeting(*overview);
    m_incidents = agendaOf(*overview);
    const auto decided = std::ranges::count_if(
        m_incidents, [&](const Incident *incident) { return incident->ruling > meeting; });
    m_headline->setText(
        qs(fmt::format("{} of {} decided. New {}, or still open.", decided, m_incidents.size(),
                       meeting ? "since " + isoDate(overview->decisions[*meeting].time)
                               : "in the last 14 days of data")));
    setRows({m_incidents.size(),
             [overview, incidents = m_incidents](std::size_t row) -> std::vector<Cell> {
                 const Incident &incident = *incidents[row];
                 const Finding &worst = overview->findings[incident.findings.front()];
                 const std::string models = affectedModels(incident, *overview);
                 return {changeCell(worst.before, worst.after,
                                    relativeChange(worst.before, worst.after) ? "" : worst.unit,
                                    incident.isClosed || incident.isRecovered
                                        ? theme().dimText
                                        : colourOf(incident.direction)),
                         models == worst.key.benchmark ? nameCell(models) : Cell{models},
                         {stateOf(incident, *overview), theme().dimText}};
             }},
            "Nothing is new or open. To add a change that was missed, point at it under Models and "
            "press Ctrl+I.");
    const auto selected = std::ranges::find(m_incidents, m_selection.incident());
    if (m_incidents.empty())
        m_selection.selectRange(std::nullopt);
    else
        setCurrentRow(selected == m_incidents.end()
                          ? 0
                          : static_cast<std::size_t>(selected - m_incidents.begin()));
}

void Agenda::advance()
{
    const std::optional<std::size_t> meeting = lastMeeting(m_selection.overview());
    for (std::size_t row = currentRow().value_or(0) + 1; row < m_incidents.size(); ++row) {
        if (m_incidents[row]->ruling <= meeting)
            return setCurrentRow(row);
    }
}

void Agenda::select(const std::string &id)
{
    const auto found = std::ranges::find(m_incidents, id, &Incident::id);
    if (found != m_incidents.end())
        setCurrentRow(static_cast<std::size_t>(found - m_incidents.begin()));
}

} // namespace benchtrail
