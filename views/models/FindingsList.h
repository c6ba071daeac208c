#pragma once

#include "model/triage/Agenda.h"
#include "model/triage/Finding.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <vector>

namespace benchtrail {

/// Lists the findings in scope, worst first. Choosing a row moves the selection to that finding.
class FindingsList : public Table
{
public:
    FindingsList(Context &context, const Live<Agenda> &agenda, IncidentFocus &focus);

private:
    void refresh();

    Context &m_context;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    std::vector<const Finding *> m_shown;
};

} // namespace benchtrail
