#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Finding.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"

#include <QColor>

#include <memory>
#include <string_view>
#include <vector>

namespace benchtrail {

/// The findings that are in scope, worst first. Choosing one selects it.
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

/// The rows of a table of findings, and its columns.
std::vector<Column> findingColumns();
Rows findingRows(std::shared_ptr<const Catalog> catalog, std::shared_ptr<const Agenda> agenda,
                 std::vector<const Finding *> findings);
/// Sorts by the size of the change, whatever its direction.
Cell changeCell(double before, double after, std::string_view unit, const QColor &colour);

} // namespace benchtrail
