#pragma once

#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <vector>

class QCheckBox;
class QLabel;

namespace benchtrail {

/// Lists the open incidents in scope, worst first. Choosing an incident opens its plots.
class IncidentList : public Table
{
public:
    IncidentList(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus);

    QLabel *headline() const { return m_headline; }
    QCheckBox *showsAll() const { return m_showsAll; }

private:
    void refresh();

    Context &m_context;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    QLabel *m_headline;
    QCheckBox *m_showsAll;
    std::vector<const Incident *> m_shown;
};

} // namespace benchtrail
