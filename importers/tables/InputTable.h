#pragma once

#include "importers/tables/DateStyle.h"
#include "importers/tables/TableHeader.h"
#include "importers/text/Json.h"
#include "model/results/Units.h"

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace benchtrail {

class InputTable;

/// Asking it for what a cell is not throws InputError with the file and the line.
class TableRow
{
public:
    TableRow(const InputTable &table, const CsvRow &row) : m_table(table), m_row(row) {}

    std::size_t size() const { return m_row.cells.size(); }
    std::size_t offset() const { return m_row.offset; }
    /// Empty where the table or the row lacks the column.
    std::string_view text(Column column) const;
    /// In base units. A bare number is in `unit`; the cell may name another of the same kind.
    Quantity quantity(Column column, const Unit &unit) const
    {
        return quantityIn(text(column), unit);
    }
    /// The same for a part of one of its cells.
    Quantity quantityIn(std::string_view cell, const Unit &unit) const;
    double value(Column column, const Unit &unit = {}) const
    {
        return quantity(column, unit).value;
    }
    /// Nothing for an empty cell.
    std::optional<Time> time(Column column) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    const InputTable &m_table;
    const CsvRow &m_row;
};

/// The rows below a header, or a list of JSON objects with a column for each key.
class InputTable
{
public:
    struct Shape
    {
        /// All their cells together settle the decimal mark.
        std::vector<Column> numbers;
        Column date;
        /// A row that ends before one of these was cut off.
        std::vector<Column> required;
        /// Cells that a row may have beyond the header.
        std::size_t extraCells = 0;
        /// Where "Total" could be a name, and need not be the sum that a spreadsheet added.
        Column names;
        /// Rows that differ in these are of different series.
        std::vector<Column> identity;
        /// How many results a row gives, where each counts towards the limit for a file.
        std::function<std::size_t(const TableRow &)> resultsIn;
    };
    using Visitor = std::function<void(const TableRow &)>;

    /// The file, and the records, must outlive it.
    InputTable(const FileText &file, TableHeader header);
    InputTable(const FileText &file, const Json &records);
    /// For rows that were taken from a log or from nested JSON.
    InputTable(const FileText &file, TableHeader header, std::vector<CsvRow> rows);

    const FileText &file() const { return m_file; }
    const TableHeader &header() const { return m_header; }
    /// The first of these that it has. Throws InputError if it has that one twice.
    Column column(ColumnKeys alternatives) const;

    /// A table past the limits is refused before the first visit, while that costs no memory.
    void forEachRow(const Shape &shape, const Visitor &visit);
    /// The step to which a column of numbers is rounded, in the unit of its cells, if they show
    /// one. It is known once forEachRow() visits.
    std::optional<double> roundingStep(std::size_t column) const;

    /// Visits up to so many rows as they are, for as long as they can be read.
    void skim(std::size_t count, const std::function<void(const CsvRow &)> &visit) const;

private:
    /// Stops when the function returns false.
    void walk(const std::function<bool(CsvRow &)> &visit) const;
    /// Learns how numbers and dates are written, and checks the limits.
    void survey(const Shape &shape);
    void checkSeries(const Shape &shape) const;

    const FileText &m_file;
    std::vector<Json> m_records;
    TableHeader m_header;
    std::optional<std::vector<CsvRow>> m_rows;
    std::vector<Decimals> m_decimals;
    NumberStyle m_numbers;
    DateStyle m_dates;

    friend class TableRow;
};

} // namespace benchtrail
