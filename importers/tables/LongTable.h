#pragma once

#include "importers/tables/TableReader.h"

namespace benchtrail {

/// Whether the table has one row for each sample, with a column of names and a column of values.
bool isLongTable(const TableHeader &header);

std::vector<Run> readLongTable(const ResultFile &file, InputTable table, Warnings &warnings);

} // namespace benchtrail
