#pragma once

#include "model/verdicts/Comparison.h"
#include "views/table/TableModel.h"

#include <vector>

namespace benchtrail {

std::vector<Column> rowColumns();
/// A row of a comparison. Its bar is as long as its change, against the band that it had to leave.
std::vector<Cell> rowCells(const Row &row);

} // namespace benchtrail
