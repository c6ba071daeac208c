#include "importers/tables/TableReader.h"

#include "importers/tables/ColumnLog.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/RowRuns.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace benchtrail {
namespace {

/// A value smaller than this many rounding steps is tagged, since rounding alone can make it seem
/// to change.
constexpr double fewSteps = 25;

std::optional<ColumnSetting> settingFor(const ColumnUse &use)
{
    switch (use.use) {
    case Use::Name:
        return ColumnSetting{ColumnRole::Name};
    case Use::Parameter:
        return ColumnSetting{ColumnRole::Parameter};
    case Use::Result:
        return ColumnSetting{ColumnRole::Result, use.unit.base};
    case Use::Spread:
        return ColumnSetting{ColumnRole::Spread};
    case Use::Open:
        return std::nullopt;
    default:
        return ColumnSetting{ColumnRole::Output};
    }
}

/// Columns such as the commit and the date are not logged, since the user has no role to choose for
/// them.
void logColumns(const ResultFile &file, const InputTable &table, const TableLayout &layout)
{
    CsvRow first;
    table.skim(1, [&](const CsvRow &row) { first = row; });
    first.cells.resize(layout.columns.size());
    std::vector<ReadColumn> columns;
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
        if (const ColumnUse &use = layout.columns[i];
            use.use <= Use::Open && use.use != Use::Unused && !table.header().title(i).empty())
            columns.push_back({table.header().title(i), first.cells[i], settingFor(use)});
    }
    file.columnLog->note(file.name, std::move(columns));
}

[[noreturn]] void refuse(const InputTable &table, std::size_t column, std::string_view cause)
{
    const std::string &title = table.header().title(column);
    table.file().fail(
        table.header().row.offset,
        fmt::format("the column \"{0}\" {1}. Say what it is with --column {2} (or =result, "
                    "=result:UNIT, =output, =spread), or in benchtrail.toml with [[tables]] and "
                    "columns = {{ {3} = \"parameter\" }}",
                    title, cause, shellQuoted(title + "=parameter"), jsonString(title)));
}

void checkColumns(const InputTable &table, const TableLayout &layout, Warnings &warnings)
{
    if (const Column open = layout.find(Use::Open))
        refuse(table, *open,
               "could be a parameter, which tells rows apart, or something that was measured");
    const TableHeader &header = table.header();
    std::map<std::array<std::string, 3>, std::size_t> results;
    std::vector<std::string> ignored;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const ColumnUse &use = layout.columns[column];
        if (use.use == Use::Ignored)
            ignored.push_back(header.title(column));
        if (use.use != Use::Result)
            continue;
        const std::string &metric = use.name.empty() ? metricOfUnit(use.unit.base) : use.name;
        const auto [first, isNew] =
            results.try_emplace({use.implementation, metric, use.unit.base}, column);
        if (!isNew && header.keys[first->second] == header.keys[column])
            table.file().fail(header.row.offset,
                              fmt::format("the column \"{}\" occurs twice", header.names[column]));
        if (!isNew)
            refuse(table, column,
                   fmt::format("gives the same metric as \"{}\"", header.title(first->second)));
    }
    if (!ignored.empty())
        warnings.add(
            "files with unknown columns",
            table.file().describe(header.row.offset, "these columns are ignored: "
                                                         + elided(joined(ignored, ", "), 400)));
}

Status statusIn(std::string_view cell)
{
    return cell.empty() || isDigit(cell[0]) ? Status::Ok : parseStatus(cell).value_or(Status::Ok);
}

class TableReader
{
public:
    TableReader(InputTable &table, const TableLayout &layout)
        : m_table(table), m_layout(layout), m_runs(layout)
    {
        for (std::size_t column = 0; column < layout.columns.size(); ++column)
            m_columns[layout.columns[column].use].push_back(column);
        std::ranges::stable_sort(m_columns[Use::Parameter], {},
                                 [&](std::size_t column) { return layout.columns[column].rank; });
    }

    std::vector<Run> read(Warnings &warnings)
    {
        EmptyValues empty;
        m_table.forEachRow(shapeOfTable(), [&](const TableRow &row) {
            readRow(row);
            // In a history, a commit with no values is normal. Elsewhere an empty row gets a
            // warning.
            const bool isEmpty = m_reading.results.empty();
            if (!m_reading.isLeftOut
                && !empty.leavesOut(row, isEmpty && !m_layout.hasColumnForEachBenchmark)
                && !isEmpty)
                addResults(row);
        });
        empty.report(m_table.file(), warnings);
        return m_runs.take();
    }

private:
    std::vector<Column> columnsOf(std::initializer_list<Use> wanted, std::vector<Column> more = {})
    {
        for (const Use use : wanted)
            more.insert(more.end(), m_columns[use].begin(), m_columns[use].end());
        return more;
    }

    InputTable::Shape shapeOfTable()
    {
        InputTable::Shape shape = {
            .numbers = columnsOf({Use::Result}, m_layout.numbers),
            .date = m_layout.find(Use::Date),
            .required =
                columnsOf({Use::Commit, Use::Machine, Use::Name, Use::Unit}, m_layout.required),
            .extraCells = m_layout.extraCells,
            .names = m_layout.find(Use::Name),
            .identity = columnsOf({Use::Name, Use::Machine, Use::Parameter}, m_layout.identity),
            .resultsIn = [this](const TableRow &row) {
                const bool hasEnded = statusIn(row.text(m_status)) != Status::Ok;
                return static_cast<std::size_t>(
                    std::ranges::count_if(m_columns[Use::Result], [&](std::size_t column) {
                        return hasEnded || !isAbsent(row.text(column));
                    }));
            }};
        // A profile has millions of samples of a few kernels, so limit only the number of its
        // series.
        if (!m_layout.hasRunForEachDate && m_columns[Use::Parameter].empty()
            && m_columns[Use::Output].empty())
            shape.resultsIn = nullptr;
        return shape;
    }

    void readRow(const TableRow &row)
    {
        RowReading &reading = m_reading;
        reading = {.machine = std::string(m_machine ? row.text(m_machine) : m_layout.run.machine),
                   .status = statusIn(row.text(m_status))};
        for (const std::size_t column : m_columns[Use::Name])
            reading.family.append(reading.family.empty() ? "" : "/").append(row.text(column));
        for (const std::size_t column : m_columns[Use::Parameter]) {
            const ColumnUse &use = m_layout.columns[column];
            if (const std::string_view cell = row.text(column); use.spelling == Spelling::Value)
                reading.parameters.push_back({{use.name, std::string(cell)}, use.spelling});
            else if (!cell.empty())
                reading.parameters.push_back({{use.name, plainParameter(cell)}, use.spelling});
        }
        for (const std::size_t column : m_columns[Use::Output]) {
            if (!row.text(column).empty())
                reading.outputs[m_layout.columns[column].name] = row.text(column);
        }
        for (const std::size_t column : m_columns[Use::Result]) {
            RowResult &result = reading.results.emplace_back(
                RowResult{column, m_layout.columns[column], std::string(row.text(column))});
            result.status = statusIn(result.cell);
            if (result.use.unit.base.empty() && !row.text(m_unit).empty())
                result.use.unit = parseUnit(row.text(m_unit));
        }
        // Skip a spreadsheet's row of totals. Unlike the format's own rows, it has no unit.
        reading.isLeftOut = !m_layout.hasRunForEachDate && m_unit && row.text(m_unit).empty()
                            && lowerCase(reading.family).starts_with("total");
        if (m_layout.adjust)
            m_layout.adjust(row, reading);
        std::erase_if(reading.results, [&](const RowResult &result) {
            return std::max(reading.status, result.status) == Status::Ok && !result.value
                   && isAbsent(result.cell);
        });
    }

    struct Naming
    {
        std::string benchmark;
        StatedFamily family;
    };

    Naming namingOf(const RowResult &result) const
    {
        Family family{m_layout.hasColumnForEachBenchmark ? result.use.name : m_reading.family};
        std::string name = family.name;
        for (const auto &[parameter, spelling] : m_reading.parameters) {
            family.parameters.push_back(parameter);
            if (spelling != Spelling::Hidden)
                name += spelling == Spelling::Value
                            ? "/" + parameter.value
                            : fmt::format("/{}={}", parameter.key, parameter.value);
        }
        if (!result.use.implementation.empty()) {
            family.parameters.push_back({"impl", result.use.implementation});
            name += "/impl=" + result.use.implementation;
        }
        if (family.parameters.empty())
            return {m_reading.benchmark.empty() ? name : m_reading.benchmark};
        // The name may contain parameters of its own, as in BM_copy/1024.
        if (contains(family.name, "/") && m_reading.benchmark.empty()) {
            Family inName = familyInName(family.name);
            family.name = std::move(inName.name);
            family.parameters.insert(family.parameters.begin(), inName.parameters.begin(),
                                     inName.parameters.end());
        }
        return {m_reading.benchmark.empty() ? name : m_reading.benchmark,
                std::make_shared<const Family>(std::move(family))};
    }

    void addResults(const TableRow &row)
    {
        if (m_reading.family.empty() && m_reading.benchmark.empty() && !m_layout.run.isNamedByFile
            && !m_layout.hasColumnForEachBenchmark)
            row.fail("the benchmark has no name");
        ResultList &results = m_runs.resultsFor(row, m_reading.machine);
        const RowResult *named = nullptr;
        Naming naming;
        for (const RowResult &read : m_reading.results) {
            if (!named || m_layout.hasColumnForEachBenchmark
                || named->use.implementation != read.use.implementation)
                naming = namingOf(*(named = &read));
            Result &result = add(results, naming.benchmark, row, read);
            result.better = read.use.better.value_or(result.better);
            result.kind = read.use.kind.value_or(result.kind);
            result.family = naming.family;
            result.nameFit = m_reading.nameFit;
            for (const auto &[tag, value] : m_reading.outputs)
                result.tags[tag] = value;
        }
    }

    Result &add(ResultList &results, const std::string &benchmark, const TableRow &row,
                const RowResult &read) const
    {
        const Unit &unit = read.use.unit;
        const std::string_view metric =
            m_layout.hasColumnForEachBenchmark ? std::string_view() : read.use.name;
        if (const Status status = std::max(m_reading.status, read.status); status != Status::Ok)
            return results.add(benchmark, metric, unit, status);
        if (read.value)
            return results.add(benchmark, metric, unit, *read.value);
        const Quantity quantity = row.quantityIn(read.cell, unit);
        Result &result = results.add(benchmark, metric, {quantity.unit}, quantity.value);
        // The column's rounding step does not apply to a cell that names its own unit.
        if (const std::optional<double> step = m_table.roundingStep(read.column);
            step && isDigit(read.cell.back()) && quantity.value < fewSteps * unit.toBase(*step))
            result.tags[tags::roundedTo] = fmt::format("{:g}", unit.toBase(*step));
        return result;
    }

    InputTable &m_table;
    const TableLayout &m_layout;
    std::map<Use, std::vector<std::size_t>> m_columns;
    Column m_machine = m_layout.find(Use::Machine);
    Column m_status = m_layout.find(Use::Status);
    Column m_unit = m_layout.find(Use::Unit);
    RowRuns m_runs;
    RowReading m_reading;
};

} // namespace

std::vector<Run> readTable(const ResultFile &file, InputTable &table, TableLayout layout,
                           Warnings &warnings)
{
    applySettings(file.columnSettings, table.header(), layout);
    if (layout.find(Use::Name))
        layout.run.isNamedByFile = false;
    if (file.columnLog)
        logColumns(file, table, layout);
    checkColumns(table, layout, warnings);
    return TableReader(table, layout).read(warnings);
}

std::string plainParameter(std::string_view cell)
{
    constexpr std::size_t paddedDecimals = 6;
    if (const std::optional<double> number =
            contains(cell, "E+") ? parseNumber(cell) : std::nullopt)
        return fmt::format("{}", *number);
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos || mark == 0
        || cell.find_first_not_of("0123456789", cell.starts_with('-') ? 1 : 0) != mark
        || mark + 1 == cell.size() || !std::ranges::all_of(cell.substr(mark + 1), isDigit))
        return std::string(cell);
    std::string plain(cell);
    const std::size_t decimals = cell.size() - mark - 1;
    const bool isWhole = cell.find_last_not_of('0') == mark;
    // Keep commas that are not decimal marks: "1,000" has thousands, and "3,3" is a filter's size.
    if (cell[mark] == ','
        && (decimals == 3 || (!isWhole && decimals != paddedDecimals && !cell.starts_with("0,"))))
        return plain;
    plain[mark] = '.';
    if (isWhole)
        plain.resize(mark);
    else if (decimals == paddedDecimals)
        plain.resize(plain.find_last_not_of('0') + 1);
    return plain;
}

} // namespace benchtrail
