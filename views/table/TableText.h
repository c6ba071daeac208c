#pragma once

#include "views/table/TableModel.h"

#include <span>
#include <string>

namespace benchtrail {

/// Both export the rows at the given screen positions, without the columns of drawings.
std::string tableAsCsv(const TableModel &table, std::span<const int> positions);
std::string tableAsMarkdown(const TableModel &table, std::span<const int> positions);

} // namespace benchtrail
