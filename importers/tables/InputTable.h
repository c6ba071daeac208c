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

/// One row of a table. Reading a cell as the wrong type throws InputError with the file and the
/// line.
class TableRow
{
public:
    TableRow(const InputTable &table, const CsvRow &row) : m_table(table), m_row(row) {}

    std::size_t size() const { return m_row.cells.size(); }
    std::size_t offset() const { return m_row.offset; }
    /// Returns an empty string if the table or the row lacks the column.
    std::string_view text(Column column) const;
    /// Returns the cell's value in base units. A bare number is taken to be in `unit`, but the cell
    /// may name another unit of the same kind.
    Quantity quantity(Column column, const Unit &unit) const
    {
        return quantityIn(text(column), unit);
    }
    /// Like quantity(), for text that was taken from one of the row's cells.
    Quantity quantityIn(std::string_view cell, const Unit &unit) const;
    double value(Column column, const Unit &unit = {}) const
    {
        return quantity(column, unit).value;
    }
    /// Returns nothing for an empty cell.
    std::optional<Time> time(Column column) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    const InputTable &m_table;
    const CsvRow &m_row;
};

/// A table to import: the rows below a header, or a list of JSON objects with a column for each
/// key.
class InputTable
{
public:
    /// What forEachRow() needs to know about the columns, to parse and check the rows.
    struct Shape
    {
        /// The numeric columns. All their cells together decide the decimal mark.
        std::vector<Column> numbers;
        Column date;
        /// A row that ends before one of these columns is refused as truncated.
        std::vector<Column> required;
        /// How many more cells than the header a row may have.
        std::size_t extraCells = 0;
        /// The column of benchmark names. If it is the first column, a row named "Total" is a
        /// benchmark. Otherwise such a row is skipped as a spreadsheet's sum.
        Column names;
        /// Rows that differ in these columns belong to different series.
        std::vector<Column> identity;
        /// Returns how many results a row gives. If it is set, they count towards the limit for a
        /// file.
        std::function<std::size_t(const TableRow &)> resultsIn;
    };
    using Visitor = std::function<void(const TableRow &)>;

    /// The file and the records must outlive the table.
    InputTable(const FileText &file, TableHeader header);
    InputTable(const FileText &file, const Json &records);
    /// For rows that were taken from a log or from nested JSON.
    InputTable(const FileText &file, TableHeader header, std::vector<CsvRow> rows);

    const FileText &file() const { return m_file; }
    const TableHeader &header() const { return m_header; }
    /// Returns the column of the first of these titles that the table has. Throws InputError if
    /// that title occurs twice.
    Column column(ColumnKeys alternatives) const;

    /// Visits every row. A table that exceeds the limits is refused before the first visit, so that
    /// it uses no memory for results.
    void forEachRow(const Shape &shape, const Visitor &visit);
    /// Returns the precision to which a numeric column is rounded, in the unit of its cells, if
    /// they show one. It can be called once forEachRow() has begun to visit rows.
    std::optional<double> roundingStep(std::size_t column) const;

    /// Visits up to `count` rows without checking them. It stops silently at a row that cannot be
    /// read.
    void skim(std::size_t count, const std::function<void(const CsvRow &)> &visit) const;

private:
    /// Visits the rows until `visit` returns false.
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
