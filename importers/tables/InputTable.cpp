#include "importers/tables/InputTable.h"

#include "model/base/Error.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/report/CsvReport.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>

namespace benchtrail {
namespace {

/// Whether the row is a comment, a Markdown code fence, or the rule below a Markdown header.
bool isDecoration(const CsvRow &row)
{
    if (row.cells.size() == 1)
        return row.cells[0].starts_with('#') || row.cells[0].starts_with("```");
    return std::ranges::all_of(row.cells, [](const std::string &cell) {
        return cell.empty()
               || (contains(cell, "--") && cell.find_first_not_of("-:") == std::string::npos);
    });
}

bool isSummaryRow(const InputTable::Shape &shape, const TableRow &row)
{
    const std::string_view label = row.text(0);
    return shape.names != 0U && label.size() < 8
           && std::ranges::count(ColumnKeys{"total", "totals", "sum", "average", "mean"},
                                 lowerCase(label))
                  > 0;
}

TableHeader headerOf(const std::vector<Json> &records)
{
    CsvRow titles{.offset = records.empty() ? 0 : records.front().offset()};
    std::unordered_set<std::string_view> seen;
    for (const Json &record : records) {
        for (const Json member : record.members()) {
            if (seen.insert(member.key()).second)
                titles.cells.emplace_back(member.key());
        }
        if (titles.cells.size() > limits::cellsInRow)
            record.fail("the records have more than " + counted(limits::cellsInRow, "key"));
    }
    return {std::move(titles), ','};
}

} // namespace

std::string_view TableRow::text(Column column) const
{
    if (!column || *column >= size())
        return {};
    return m_table.m_records.empty() ? withoutFormulaGuard(m_row.cells[*column])
                                     : m_row.cells[*column];
}

Quantity TableRow::quantityIn(std::string_view cell, const Unit &unit) const
{
    const auto refuse = [&](std::string_view cause) {
        fail(fmt::format("the value \"{}\" {}", elided(cell, 60), cause));
    };
    if (cell.empty())
        fail("the value is empty; give a number, or say that it failed or was skipped");
    if (m_table.m_numbers.isAmbiguous(cell, m_table.m_header.separator))
        refuse("could have decimals or thousands; write it with a decimal point and no grouping, "
               "in a file separated by commas");
    const std::string plain = m_table.m_numbers.normalised(cell).value_or("");
    if (const std::optional<double> number = parseNumber(plain))
        return {unit.toBase(*number), unit.base};
    const std::optional<Quantity> quantity = parseQuantity(plain);
    if (!quantity
        || (unit.base.empty() && !isBaseUnit(quantity->unit) && !isRate(quantity->unit)
            && quantity->unit != "%"))
        refuse("is not a number");
    if (!unit.base.empty() && quantity->unit != unit.base)
        refuse("is not a number in the row's unit");
    return *quantity;
}

std::optional<Time> TableRow::time(Column column) const
{
    const std::optional<Time> time = m_table.m_dates.read(text(column));
    if (!time && !text(column).empty())
        fail(fmt::format("the date \"{}\" is ambiguous or unknown; write the year first, as in "
                         "2025-01-31T12:00:00Z",
                         elided(text(column), 60)));
    return time;
}

void TableRow::fail(std::string_view cause) const
{
    m_table.m_file.fail(m_row.offset, cause);
}

InputTable::InputTable(const FileText &file, TableHeader header)
    : m_file(file), m_header(std::move(header))
{
}

InputTable::InputTable(const FileText &file, const Json &records)
    : m_file(file), m_records(records.itemsOrSelf()), m_header(headerOf(m_records))
{
}

InputTable::InputTable(const FileText &file, TableHeader header, std::vector<CsvRow> rows)
    : m_file(file), m_header(std::move(header)), m_rows(std::move(rows))
{
}

std::optional<double> InputTable::roundingStep(std::size_t column) const
{
    return m_decimals.at(column).roundingStep();
}

Column InputTable::column(ColumnKeys alternatives) const
{
    const Column found = m_header.find(alternatives);
    if (found && std::ranges::count(m_header.keys, m_header.keys[*found]) > 1)
        m_file.fail(m_header.row.offset,
                    fmt::format("the column \"{}\" occurs twice", m_header.keys[*found]));
    return found;
}

void InputTable::walk(const std::function<bool(CsvRow &)> &visit) const
{
    CsvRow row;
    if (m_rows) {
        for (const CsvRow &taken : *m_rows) {
            row = taken;
            row.cells.resize(m_header.size());
            if (!visit(row))
                return;
        }
        return;
    }
    if (m_records.empty()) {
        for (CsvReader reader(m_file, m_header.separator, m_header.row.offset); reader.next(row);) {

            // Files that were concatenated repeat their header.
            if (!isDecoration(row) && row.cells != m_header.row.cells && !visit(row))
                return;
        }
        return;
    }
    std::unordered_map<std::string_view, std::size_t> indexOf;
    for (const std::string &title : m_header.row.cells)
        indexOf.emplace(title, indexOf.size());
    for (const Json &record : m_records) {
        row = {std::vector<std::string>(m_header.size()), record.offset()};
        for (const Json member : record.members()) {
            if (!member.is(JsonType::Null))
                row.cells[indexOf.at(member.key())] =
                    member.first() ? "(nested values)" : trimmed(member.spelling());
        }
        if (!visit(row))
            return;
    }
}

void InputTable::survey(const Shape &shape)
{
    std::size_t rowCount = 0;
    std::size_t resultCount = 0;
    m_decimals.assign(m_header.size(), {});
    walk([&](CsvRow &cells) {
        const TableRow row(*this, cells);
        ++rowCount;
        if (shape.resultsIn && !isSummaryRow(shape, row))
            checkResultCount(m_file.name, resultCount += shape.resultsIn(row));
        for (const Column column : shape.numbers) {
            m_numbers.learn(row.text(column));
            if (column < m_decimals.size() && column)
                m_decimals[*column].learn(row.text(column));
        }
        m_dates.learn(row.text(shape.date));
        return true;
    });
    if (rowCount > limits::series && !shape.identity.empty())
        checkSeries(shape);
}

void InputTable::checkSeries(const Shape &shape) const
{
    std::unordered_set<std::size_t> seen;
    walk([&](CsvRow &cells) {
        const TableRow row(*this, cells);
        if (isSummaryRow(shape, row) || (shape.resultsIn && shape.resultsIn(row) == 0))
            return true;
        std::size_t hash = 0;
        for (const Column column : shape.identity)
            hash = hash * 31 + std::hash<std::string_view>()(row.text(column));
        seen.insert(hash);
        checkSeriesCount(m_file.name, seen.size());
        return true;
    });
}

void InputTable::forEachRow(const Shape &shape, const Visitor &visit)
{
    survey(shape);
    const std::size_t widest = m_header.size() + shape.extraCells;
    walk([&](CsvRow &cells) {
        while (cells.cells.size() > m_header.size() && cells.cells.back().empty())
            cells.cells.pop_back();
        const TableRow row(*this, cells);
        if (isSummaryRow(shape, row))
            return true;
        if (row.size() > widest || std::ranges::any_of(shape.required, [&](Column column) {
                return column >= row.size();
            }))
            row.fail(fmt::format("this row has {}, and the header has {}",
                                 counted(row.size(), "cell"), m_header.size()));
        visit(row);
        return true;
    });
}

void InputTable::skim(std::size_t count, const std::function<void(const CsvRow &)> &visit) const
{
    try {
        walk([&](CsvRow &row) {
            visit(row);
            return --count > 0;
        });
    } catch (const InputError &) {
        return; // forEachRow() will report the error
    }
}

} // namespace benchtrail
