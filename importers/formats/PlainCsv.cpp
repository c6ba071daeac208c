// benchtrail's own CSV: a row a sample, with the columns that `export` writes, in any order.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/Csv.h"
#include "model/Text.h"
#include "model/report/CsvReport.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {
namespace {

enum Column {
    CommitColumn,
    Date,
    Branch,
    Machine,
    Benchmark,
    Metric,
    Value,
    UnitColumn,
    BetterColumn,
    StatusColumn
};

constexpr std::array<std::string_view, 10> columnNames = {
    "commit", "date",  "branch", "machine", "benchmark",
    "metric", "value", "unit",   "better",  "status"};
constexpr int linesBeforeHeader = 20;

struct Header
{
    CsvRow row;
    char separator = ',';
    std::array<std::optional<std::size_t>, columnNames.size()> indexOf;
    /// From a header such as "value (ms)".
    std::string unit;
    std::vector<std::string> unknownColumns;
    std::string repeatedColumn;
};

Header readHeader(const FileText &file, std::size_t offset, char separator)
{
    Header header{.separator = separator};
    CsvReader(file, separator, offset).next(header.row);
    for (std::size_t index = 0; index < header.row.cells.size(); ++index) {
        const std::string_view title = header.row.cells[index];
        const auto bracket = title.find_first_of("([");
        const std::string name = lowerCase(trimmed(title.substr(0, bracket)));
        const auto column =
            static_cast<std::size_t>(std::ranges::find(columnNames, name) - columnNames.begin());
        if (column == columnNames.size()) {
            if (!title.empty())
                header.unknownColumns.emplace_back(title);
            continue;
        }
        if (header.indexOf.at(column))
            header.repeatedColumn = name;
        header.indexOf.at(column) = index;
        if (column == Value && bracket != std::string_view::npos)
            header.unit = title.substr(bracket + 1, title.find_last_of(")]") - bracket - 1);
    }
    return header;
}

std::optional<Header> findHeader(const FileText &file)
{
    std::size_t offset = 0;
    for (int line = 0; line < linesBeforeHeader && offset < file.text.size(); ++line) {
        const std::string text(firstLine(std::string_view(file.text).substr(offset, 4096)));
        const FileText candidate{file.name, text};
        for (const char separator : {',', ';', '\t', '|'}) {
            if (!contains(lowerCase(text), "benchmark") || std::ranges::count(text, '"') % 2 != 0)
                break;
            try {
                Header header = readHeader(candidate, 0, separator);
                header.row.offset = offset;
                if (header.indexOf[Benchmark] && header.indexOf[Value])
                    return header;
            } catch (const InputError &) {
                continue; // its quotes do not fit this separator
            }
        }
        offset += text.size() + 1;
    }
    return std::nullopt;
}

class PlainCsvReader
{
public:
    PlainCsvReader(const FileText &file, Header header, Warnings &warnings)
        : m_file(file), m_header(std::move(header)), m_warnings(warnings)
    {
    }

    std::vector<Run> read()
    {
        forEachRow([this] { m_numbers.learn(cell(Value)); });
        forEachRow([this] { addRow(); });
        for (std::size_t i = 0; i < m_runs.size(); ++i)
            m_runs[i].results = m_results[i].take();
        return std::move(m_runs);
    }

private:
    template <typename Function>
    void forEachRow(const Function &function)
    {
        const std::size_t width = m_header.row.cells.size();
        for (CsvReader reader(m_file, m_header.separator, m_header.row.offset);
             reader.next(m_row);) {
            // Files that were concatenated repeat their header.
            if (m_row.cells == m_header.row.cells)
                continue;
            while (m_row.cells.size() > width && m_row.cells.back().empty())
                m_row.cells.pop_back();
            const auto isLacking = [&](Column column) {
                return m_header.indexOf.at(column) >= m_row.cells.size();
            };
            if (m_row.cells.size() > width
                || std::ranges::any_of(
                    std::array{CommitColumn, Machine, Benchmark, Metric, Value, UnitColumn},
                    isLacking))
                fail(fmt::format("this row has {}, and the header has {}",
                                 counted(m_row.cells.size(), "cell"), width));
            function();
        }
    }

    std::string_view cell(Column column) const
    {
        const std::optional<std::size_t> index = m_header.indexOf.at(column);
        return index && *index < m_row.cells.size() ? withoutFormulaGuard(m_row.cells[*index])
                                                    : std::string_view();
    }

    [[noreturn]] void fail(std::string_view cause) const { m_file.fail(m_row.offset, cause); }

    ResultList &resultsOfRun()
    {
        const std::string key = fmt::format("{1}{0}{2}{0}{3}{0}{4}", '\0', cell(CommitColumn),
                                            cell(Date), cell(Branch), cell(Machine));
        const auto [entry, isNew] = m_runIndex.try_emplace(key, m_runs.size());
        if (isNew) {
            Run &run = m_runs.emplace_back();
            m_results.emplace_back();
            run.mayGrow = true;
            run.commit.name = cell(CommitColumn);
            run.branch = cell(Branch);
            run.machine = cell(Machine);
            run.time = parseTime(cell(Date));
            if (!run.time && !cell(Date).empty())
                fail(fmt::format("the date \"{}\" is ambiguous or unknown; write the year first, "
                                 "as in 2025-01-31T12:00:00Z",
                                 cell(Date)));
        }
        return m_results[entry->second];
    }

    Status status() const
    {
        const std::string word = lowerCase(cell(StatusColumn));
        if (word.empty() || word == "ok" || word == "pass" || word == "passed")
            return Status::Ok;
        if (word == "failed" || word == "fail" || word == "error")
            return Status::Failed;
        if (word != "skipped" && word != "skip")
            fail(
                fmt::format("the status \"{}\" must be ok, failed or skipped", cell(StatusColumn)));
        return Status::Skipped;
    }

    /// In base units.
    Quantity value(const Unit &unit) const
    {
        const std::string_view text = cell(Value);
        if (text.empty())
            fail("the value is empty; give a number, or the status failed or skipped");
        if (m_numbers.isAmbiguous(text, m_header.separator))
            fail(fmt::format("the value \"{}\" could have decimals or thousands; write it with a "
                             "decimal point and no grouping, in a file separated by commas",
                             text));
        const std::string plain = m_numbers.normalised(text).value_or("");
        if (const std::optional<double> number = parseNumber(plain))
            return {unit.toBase(*number), unit.base};
        const std::optional<Quantity> quantity = parseQuantity(plain);
        if (!quantity || (unit.base.empty() && !isBaseUnit(quantity->unit)))
            fail(fmt::format("the value \"{}\" is not a number", text));
        if (!unit.base.empty() && quantity->unit != unit.base)
            fail(fmt::format("the value \"{}\" is not a number in the row's unit", text));
        return *quantity;
    }

    void addRow()
    {
        if (cell(Benchmark).empty())
            fail("the benchmark has no name");
        // "Latency" from a spreadsheet is the metric latency; other names keep their case.
        const std::string lower = lowerCase(cell(Metric));
        const std::string_view metric = metricRank(lower) != metricRank("") ? lower : cell(Metric);
        const Unit unit = parseUnit(cell(UnitColumn).empty() ? m_header.unit : cell(UnitColumn));
        const Status outcome = status();
        const Quantity quantity = outcome == Status::Ok ? value(unit) : Quantity();
        Result &result =
            outcome == Status::Ok
                ? resultsOfRun().add(cell(Benchmark), metric, {quantity.unit}, quantity.value)
                : resultsOfRun().add(cell(Benchmark), metric, unit, outcome);
        if (!cell(BetterColumn).empty()) {
            const std::optional<Better> better = parseBetter(cell(BetterColumn));
            if (!better)
                fail(fmt::format("\"better\" must be lower, higher or none, not \"{}\"",
                                 cell(BetterColumn)));
            if (isRate(result.unit) && better == Better::Lower)
                m_warnings.add("files that call a rate better lower",
                               m_file.name
                                   + ": a rate is better higher, whatever the file says. A rule in "
                                     "benchtrail.toml can change that.");
            else
                result.better = *better;
        }
    }

    const FileText &m_file;
    Header m_header;
    Warnings &m_warnings;
    NumberStyle m_numbers;
    CsvRow m_row;
    std::vector<Run> m_runs;
    std::vector<ResultList> m_results;
    std::unordered_map<std::string, std::size_t> m_runIndex;
};

bool recognises(const ResultFile &file)
{
    return !file.json() && findHeader(file);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    std::optional<Header> header = findHeader(file);
    if (!header)
        file.fail(0, R"(there is no header with the columns "benchmark" and "value")");
    if (!header->repeatedColumn.empty())
        file.fail(header->row.offset,
                  fmt::format("the column \"{}\" occurs twice", header->repeatedColumn));
    if (!header->unknownColumns.empty()) {
        warnings.add(
            "files with unknown columns",
            file.describe(header->row.offset, fmt::format("these columns are ignored: {}",
                                                          joined(header->unknownColumns, ", "))));
    }
    return PlainCsvReader(file, std::move(*header), warnings).read();
}

} // namespace

extern const Format plainCsvFormat = {"csv", recognises, read};

} // namespace benchtrail
