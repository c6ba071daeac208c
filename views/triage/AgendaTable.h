#pragma once

#include "model/answers/IncidentCauses.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <string>
#include <vector>

class QComboBox;
class QLabel;

namespace benchtrail {

/// The incidents of the meeting. Its current row is the selected incident.
class AgendaTable : public Table
{
public:
    AgendaTable(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus,
                const Live<IncidentCauses> &causes);

    const std::vector<const Incident *> &incidents() const { return m_incidents; }
    QLabel *headline() const { return m_headline; }
    QComboBox *causeChooser() const { return m_cause; }
    /// Returns the selected incidents in the order of the agenda.
    std::vector<const Incident *> selectedIncidents() const;
    /// Moves to the next incident that has not been decided in this meeting, if there is one.
    void advance();
    void select(const std::string &id);

private:
    void refresh();
    /// Removes the incidents that the filters hide, and returns how many there were.
    std::size_t applyFilters();

    Context &m_context;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    const Live<IncidentCauses> &m_causes;
    QLabel *m_headline;
    QComboBox *m_cause;
    std::vector<const Incident *> m_incidents;
};

} // namespace benchtrail
