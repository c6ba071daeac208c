#include "views/triage/AgendaTable.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <QComboBox>
#include <algorithm>
#include <memory>
#include <optional>

namespace benchtrail {

AgendaTable::AgendaTable(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus,
                         const Live<IncidentCauses> &causes)
    : Table(context, "Agenda",
            {{"Worst", Qt::AlignRight},
             {"Models", Qt::AlignLeft, 1},
             {"State"},
             {"Findings", Qt::AlignRight, 0, 0, "How many findings the incident has."}}),
      m_context(context), m_agenda(agenda), m_focus(focus), m_causes(causes),
      m_headline(makeParagraph(Look::Dim, "Meeting")), m_cause(makeChooser("Cause", {"Any cause"}))
{
    for (const Cause cause :
         {Cause::Code, Cause::Dependency, Cause::Benchmark, Cause::Environment, Cause::Unknown})
        m_cause->addItem(qs(nameOf(cause)), static_cast<int>(cause));
    connect(m_cause, &QComboBox::currentIndexChanged, this, &AgendaTable::refresh);
    connect(&causes, &LiveSignal::changed, this, whenVisible(this, [this] { refresh(); }));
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

std::size_t AgendaTable::applyFilters()
{
    const bool isByCause = m_cause->currentIndex() > 0;
    const auto causeOf = [this](const Incident *incident) {
        return m_causes.shared() && m_causes->contains(incident->id)
                   ? std::optional(m_causes->at(incident->id))
                   : std::nullopt;
    };
    if (isByCause && !std::ranges::all_of(m_incidents, [&](const Incident *incident) {
            return causeOf(incident).has_value();
        }))
        emit m_context.requests.findCauses();
    return std::erase_if(m_incidents, [&](const Incident *incident) {
        return (isByCause
                && causeOf(incident) != static_cast<Cause>(m_cause->currentData().toInt()))
               || std::ranges::none_of(incident->findings, [this](std::size_t index) {
                      return m_context.selection.isInScope(m_agenda->findings[index].series);
                  });
    });
}

std::vector<const Incident *> AgendaTable::selectedIncidents() const
{
    std::vector<std::size_t> rows = selectedRows();
    std::ranges::sort(rows);
    std::vector<const Incident *> selected(rows.size());
    std::ranges::transform(rows, selected.begin(),
                           [this](std::size_t row) { return m_incidents.at(row); });
    return selected;
}

void AgendaTable::refresh()
{
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const std::optional<std::size_t> meeting = lastMeeting(*agenda);
    const std::optional<int> days = m_context.selection.scope().days;
    m_incidents =
        incidentsOfMeeting(*agenda, m_context.catalog->timeline,
                           days ? std::optional(m_context.selection.scopeBegin()) : std::nullopt);
    const std::size_t hidden = applyFilters();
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
        "{} of {} decided. {}{}{}", decided, m_incidents.size(), range,
        hidden > 0 ? fmt::format(" The filters hide {}.", hidden) : "",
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
                 return {changeCell(worst.before, worst.after,
                                    relativeChange(worst.before, worst.after) ? "" : worst.unit,
                                    incident.isClosed || incident.isRecovered || incident.isOfDip
                                        ? theme().dimText
                                        : colourOf(incident.direction)),
                         nameCell(worst.key.benchmark),
                         {stateOf(incident, *agenda).empty() ? ownerOf(incident, *agenda)
                                                             : stateOf(incident, *agenda),
                          theme().dimText},
                         {std::to_string(incident.findings.size()), theme().dimText,
                          static_cast<double>(incident.findings.size())}};
             }},
            hidden > 0 ? "No incident passes the filters."
                       : "Nothing is new or open. To add a change that was missed, point at it "
                         "under Models and "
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
