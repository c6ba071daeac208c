#pragma once

#include "model/answers/Overview.h"
#include "model/triage/Finding.h"
#include "views/shell/Context.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"

#include <QColor>

#include <memory>
#include <string_view>
#include <vector>

namespace benchtrail {

class Selection;

/// The findings that are in scope, worst first. Choosing one selects it.
class FindingsList : public Table
{
public:
    explicit FindingsList(Context &context);

private:
    void refresh();

    Selection &m_selection;
    std::vector<const Finding *> m_shown;
};

/// The rows of a table of findings, and its columns.
std::vector<Column> findingColumns();
Rows findingRows(std::shared_ptr<const Overview> overview, std::vector<const Finding *> findings);
/// Sorts by the size of the change, whatever its direction.
Cell changeCell(double before, double after, std::string_view unit, const QColor &colour);

} // namespace benchtrail
