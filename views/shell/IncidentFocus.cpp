#include "views/shell/IncidentFocus.h"

#include <algorithm>

namespace benchtrail {

namespace {

CommitRange rangeOf(const Incident &incident)
{
    return {incident.previousCommit, incident.commit};
}

template <typename Test>
const Incident *incidentWith(const Agenda &agenda, Test isWanted)
{
    const auto found = std::ranges::find_if(agenda.incidents, [&](const Incident &incident) {
        return std::ranges::any_of(
            incident.findings, [&](std::size_t index) { return isWanted(agenda.findings[index]); });
    });
    return found == agenda.incidents.end() ? nullptr : &*found;
}

} // namespace

IncidentFocus::IncidentFocus(const Live<Agenda> &agenda, Selection &selection)
    : m_agenda(agenda), m_selection(selection)
{
    connect(&selection, &Selection::rangeChanged, this, [this] {
        if (m_incident && m_selection.place().range != rangeOf(*m_incident))
            m_incident = nullptr;
        emit changed();
    });
    connect(&selection, &Selection::restored, this, [this](const Place &place) {
        const auto found = std::ranges::find_if(m_agenda->incidents, [&](const Incident &incident) {
            return rangeOf(incident) == place.range
                   && std::ranges::any_of(incident.findings, [&](std::size_t index) {
                          return m_agenda->findings[index].key.benchmark == place.benchmark;
                      });
        });
        if (m_incident || found == m_agenda->incidents.end())
            return;
        m_incident = &*found;
        emit changed();
    });
}

void IncidentFocus::selectIncident(const Incident &incident)
{
    const auto inScope = std::ranges::find_if(incident.findings, [this](std::size_t index) {
        return m_selection.isInScope(m_agenda->findings[index]);
    });
    if (!incident.findings.empty())
        selectFinding(
            m_agenda->findings[inScope == incident.findings.end() ? incident.findings.front()
                                                                  : *inScope]);
    emit revealed();
}

void IncidentFocus::selectFinding(const Finding &finding)
{
    m_selection.selectModelOf(finding.series);
    m_selection.selectCommit(finding.commit);
    m_incident = incidentWith(*m_agenda, [&](const Finding &one) { return &one == &finding; });
    const CommitRange range =
        m_incident ? rangeOf(*m_incident) : CommitRange{finding.previousCommit, finding.commit};
    if (m_selection.place().range == range)
        emit changed();
    else
        m_selection.selectRange(range);
}

void IncidentFocus::followAgenda(const Agenda &previous)
{
    if (!m_incident)
        return;
    // Regrouping or new results can change an incident's id, so fall back on its worst finding.
    const Finding &worst = previous.findings[m_incident->findings.front()];
    const auto same = std::ranges::find(m_agenda->incidents, m_incident->id, &Incident::id);
    m_incident = same != m_agenda->incidents.end()
                     ? &*same
                     : incidentWith(*m_agenda, [&](const Finding &one) {
                           return one.series == worst.series && one.commit == worst.commit;
                       });
    if (m_incident)
        m_selection.selectRange(rangeOf(*m_incident));
}

} // namespace benchtrail
