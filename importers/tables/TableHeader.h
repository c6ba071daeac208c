#pragma once

#include "importers/tables/Csv.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// The index of a column, or nothing for one that the table lacks.
using Column = std::optional<std::size_t>;
/// Titles in lower case, with only their letters and digits.
using ColumnKeys = std::initializer_list<std::string_view>;

/// The titles of a table, found whatever their letter case, spacing and punctuation.
struct TableHeader
{
    TableHeader(CsvRow titleRow, char separatorOfCells);

    std::size_t size() const { return keys.size(); }
    const std::string &title(std::size_t column) const { return row.cells[column]; }
    /// The first of these that it has.
    Column find(ColumnKeys alternatives) const;
    bool hasAll(ColumnKeys wanted) const;

    CsvRow row;
    char separator;
    std::vector<std::string> keys;
    /// What a title has in brackets at its end, as "value (ms)" does. It is no part of the key.
    std::vector<std::string> units;
    /// The titles without that.
    std::vector<std::string> names;
};

/// Each way to read one of the first lines as a header, since titles or a log may come before it.
std::vector<TableHeader> possibleHeaders(const FileText &file);

} // namespace benchtrail
