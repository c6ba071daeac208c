#pragma once

#include "importers/text/Table.h"
#include "model/Run.h"
#include "model/Warnings.h"

#include <vector>

namespace benchtrail {

/// Whether it has a row a sample: a column of names and one of values.
bool isLongTable(const TableHeader &header);
std::vector<Run> readLongTable(Table table, Warnings &warnings);

} // namespace benchtrail
