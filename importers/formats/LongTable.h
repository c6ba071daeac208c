#pragma once

#include "importers/text/InputTable.h"
#include "model/base/Warnings.h"
#include "model/results/Run.h"

#include <vector>

namespace benchtrail {

/// Whether it has a row a sample: a column of names and one of values.
bool isLongTable(const TableHeader &header);
std::vector<Run> readLongTable(InputTable table, Warnings &warnings);

} // namespace benchtrail
