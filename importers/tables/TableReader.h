#pragma once

#include "importers/ResultFile.h"
#include "importers/tables/TableLayout.h"
#include "model/base/Warnings.h"

namespace benchtrail {

/// The one reader of tables. Rows pool only if they agree in their name and in every parameter.
/// Throws InputError for a column that is open, and names the setting that decides it.
std::vector<Run> readTable(const ResultFile &file, InputTable &table, TableLayout layout,
                           Warnings &warnings);

/// "4096.000000" is 4096, and "0,5" is 0.5. A version such as 3.10 stays as it is.
std::string plainParameter(std::string_view cell);

} // namespace benchtrail
