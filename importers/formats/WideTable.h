#pragma once

#include "importers/text/InputTable.h"
#include "model/base/Warnings.h"
#include "model/results/Run.h"

#include <vector>

namespace benchtrail {

/// Whether it has a column a benchmark and a row a commit or date, or else a column a metric and
/// a row a benchmark.
bool isWideTable(const InputTable &table);
std::vector<Run> readWideTable(InputTable table, Warnings &warnings);

} // namespace benchtrail
