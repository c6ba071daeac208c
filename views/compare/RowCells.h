#pragma once

#include "model/verdicts/Comparison.h"
#include "views/table/TableModel.h"

#include <vector>

namespace benchtrail {

std::vector<Column> rowColumns();
/// Returns the cells for a row of a comparison, including a bar that shows the change against the
/// limit that it had to exceed.
std::vector<Cell> rowCells(const Row &row);

} // namespace benchtrail
