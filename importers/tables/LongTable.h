#pragma once

#include "importers/tables/TableReader.h"

namespace benchtrail {

/// Whether it has a row a sample: a column of names and one of values.
bool isLongTable(const TableHeader &header);

std::vector<Run> readLongTable(const ResultFile &file, InputTable table, Warnings &warnings);

} // namespace benchtrail
