#pragma once

#include "importers/tables/Csv.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// The index of a column, or nothing for one that the table lacks.
using Column = std::optional<std::size_t>;
/// A list of column keys. A key is a title in lower case, with only its letters and digits.
using ColumnKeys = std::initializer_list<std::string_view>;

/// The header of a table. Columns are found by key, so case, spacing and punctuation do not matter.
struct TableHeader
{
    TableHeader(CsvRow titleRow, char separatorOfCells);

    std::size_t size() const { return keys.size(); }
    const std::string &title(std::size_t column) const { return row.cells[column]; }
    /// Returns the column of the first of these keys that the header has.
    Column find(ColumnKeys alternatives) const;
    bool hasAll(ColumnKeys wanted) const;

    CsvRow row;
    char separator;
    std::vector<std::string> keys;
    /// The text in brackets at the end of each title, such as "ms" in "value (ms)". It is not part
    /// of the key.
    std::vector<std::string> units;
    /// The titles without their units.
    std::vector<std::string> names;
};

/// Returns each of the first lines as a candidate header, once for each separator that it contains.
/// The real header may come after a title or log output.
std::vector<TableHeader> possibleHeaders(const FileText &file);

} // namespace benchtrail
