#pragma once

#include "importers/text/Table.h"
#include "model/Run.h"
#include "model/Warnings.h"

#include <vector>

namespace benchtrail {

/// Whether it has a column a benchmark and a row a commit or date, or else a column a metric and
/// a row a benchmark.
bool isWideTable(const Table &table);
std::vector<Run> readWideTable(Table table, Warnings &warnings);

} // namespace benchtrail
