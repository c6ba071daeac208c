#pragma once

#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <string>
#include <vector>

class QLabel;

namespace benchtrail {

/// The incidents of the meeting. Its current row is the selected incident.
class AgendaTable : public Table
{
public:
    AgendaTable(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus);

    const std::vector<const Incident *> &incidents() const { return m_incidents; }
    QLabel *headline() const { return m_headline; }
    /// The next after the current one that this meeting has not decided, if there is one.
    void advance();
    void select(const std::string &id);

private:
    void refresh();

    Context &m_context;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    QLabel *m_headline;
    std::vector<const Incident *> m_incidents;
};

} // namespace benchtrail
