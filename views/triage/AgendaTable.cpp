#include "views/triage/AgendaTable.h"

#include "model/base/Text.h"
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

AgendaTable::AgendaTable(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus)
    : Table(context, "Agenda", {{"Worst", Qt::AlignRight}, {"In", Qt::AlignLeft, 1}, {"State"}}),
      m_context(context), m_agenda(agenda), m_focus(focus),
      m_headline(makeParagraph(Look::Dim, "Meeting"))
{
    setSelectionMode(SingleSelection);
    connect(&agenda, &LiveSignal::changed, this, whenVisible(this, [this] { refresh(); }));
    for (const auto signal : {&Selection::screenChanged, &Selection::scopeChanged}) {
        connect(&m_context.selection, signal, this, [this] {
            if (m_context.selection.place().screen == Screen::Triage)
                refresh();
        });
    }
    connect(this, &Table::currentRowChanged, this, [this](std::size_t row) {
        if (m_focus.incident() != m_incidents.at(row))
            m_focus.selectIncident(*m_incidents.at(row));
    });
}

void AgendaTable::refresh()
{
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const std::optional<std::size_t> meeting = lastMeeting(*agenda);
    const std::optional<int> days = m_context.selection.scope().days;
    m_incidents =
        incidentsOfMeeting(*agenda, m_context.catalog->timeline,
                           days ? std::optional(m_context.selection.scopeBegin()) : std::nullopt);
    const auto decided = std::ranges::count_if(
        m_incidents, [&](const Incident *incident) { return incident->ruling > meeting; });
    const std::string range =
        days ? fmt::format("Only the last {} of data.",
                           counted(static_cast<std::size_t>(*days), "day"))
             : fmt::format("New {}, or still open.",
                           meeting ? "since " + isoDate(agenda->decisions[*meeting].time)
                                   : "in the last 14 days of data");
    std::vector<std::string> unstable;
    for (const UnstableSeries &series : agenda->unstable)
        unstable.push_back(describe(series, m_context.catalog->timeline));
    m_headline->setText(qs(fmt::format(
        "{} of {} decided. {}{}", decided, m_incidents.size(), range,
        unstable.empty()
            ? ""
            : fmt::format(" {} between two levels, and left out.",
                          counted(unstable.size(), "series is flipping", "series are flipping")))));
    m_headline->setToolTip(unstable.empty() ? QString()
                                            : plainToolTip(elided(joined(unstable, "\n"), 2000)));
    setRows({m_incidents.size(),
             [agenda, incidents = m_incidents](std::size_t row) -> std::vector<Cell> {
                 const Incident &incident = *incidents[row];
                 const Finding &worst = agenda->findings[incident.findings.front()];
                 const std::string models = affectedModels(incident, *agenda);
                 return {changeCell(worst.before, worst.after,
                                    relativeChange(worst.before, worst.after) ? "" : worst.unit,
                                    incident.isClosed || incident.isRecovered || incident.isOfDip
                                        ? theme().dimText
                                        : colourOf(incident.direction)),
                         models == worst.key.benchmark ? nameCell(models) : Cell{models},
                         {stateOf(incident, *agenda), theme().dimText}};
             }},
            "Nothing is new or open. To add a change that was missed, point at it under Models and "
            "press Ctrl+I.");
    const auto selected = std::ranges::find(m_incidents, m_focus.incident());
    if (m_incidents.empty())
        m_context.selection.selectRange(std::nullopt);
    else
        setCurrentRow(selected == m_incidents.end()
                          ? 0
                          : static_cast<std::size_t>(selected - m_incidents.begin()));
}

void AgendaTable::advance()
{
    const std::optional<std::size_t> meeting = lastMeeting(*m_agenda);
    for (std::size_t row = currentRow().value_or(0) + 1; row < m_incidents.size(); ++row) {
        if (m_incidents[row]->ruling <= meeting)
            return setCurrentRow(row);
    }
}

void AgendaTable::select(const std::string &id)
{
    const auto found = std::ranges::find(m_incidents, id, &Incident::id);
    if (found != m_incidents.end())
        setCurrentRow(static_cast<std::size_t>(found - m_incidents.begin()));
}

} // namespace benchtrail
