#pragma once

#include "importers/ResultFile.h"
#include "importers/tables/TableLayout.h"
#include "model/base/Warnings.h"

namespace benchtrail {

/// Reads a table into runs, as the layout describes it. Rows are pooled only if they agree in their
/// name and in every parameter. Throws InputError for a column whose use is Open, and names the
/// setting that decides it.
std::vector<Run> readTable(const ResultFile &file, InputTable &table, TableLayout layout,
                           Warnings &warnings);

/// Normalises a parameter's value: "4096.000000" becomes 4096, and "0,5" becomes 0.5. A version
/// such as 3.10 stays as it is.
std::string plainParameter(std::string_view cell);

} // namespace benchtrail
