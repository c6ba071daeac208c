// TritonBench's CSV and its text table: the input, and then a column BACKEND-METRIC for each pair.

#include "importers/Format.h"
#include "importers/tables/ColumnContents.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace benchtrail {
namespace {

struct KnownMetric
{
    std::string_view title;
    const char *metric;
    const char *unit;
    std::optional<Better> better;
};

constexpr std::array<KnownMetric, 7> knownMetrics = {
    {{"latency", metrics::latency, "ms"},
     {"tflops", metrics::throughput, "TFLOP/s"},
     {"gbps", metrics::bandwidth, "GB/s"},
     {"speedup", "speedup", "", Better::Higher},
     {"compile_time", "compile_time", "ms"},
     {"walltime", "walltime", "ms"},
     {"accuracy", "accuracy", "", Better::Higher}}};

std::string metricIn(std::string_view title)
{
    return contains(title, "-") ? lowerCase(title.substr(title.rfind('-') + 1)) : "";
}

template <typename Titles>
bool isHeader(const Titles &titles)
{
    const auto isKnownMetric = [](std::string_view title) {
        return std::ranges::count(knownMetrics, metricIn(title), &KnownMetric::title) > 0;
    };
    return titles.size() > 1 && std::ranges::any_of(titles, isKnownMetric)
           && (keyOf(titles[0]) == "xval" || titles[0].starts_with('(')
               || (!isKnownMetric(titles[0])
                   && std::ranges::count(benchmarkKeys, keyOf(titles[0])) == 0
                   && std::ranges::count(commitKeys, keyOf(titles[0]))
                              + std::ranges::count(dateKeys, keyOf(titles[0]))
                          == 0
                   && std::all_of(titles.begin() + 1, titles.end(),
                                  [](std::string_view title) { return contains(title, "-"); })));
}

const TableHeader *findCsvHeader(const ResultFile &file)
{
    const auto found = std::ranges::find_if(file.headers(), [](const TableHeader &header) {
        return header.separator != '|' && isHeader(header.row.cells)
               && std::ranges::count(header.title(0), '(')
                      == std::ranges::count(header.title(0), ')');
    });
    return found == file.headers().end() ? nullptr : &*found;
}

bool isRule(std::string_view line)
{
    line = trimmed(line);
    return line.starts_with("--") && contains(line, " ")
           && line.find_first_not_of("- ") == std::string_view::npos;
}

/// Splits a line at the gaps in the rule below the header. Widths are in characters, not bytes.
std::vector<std::string_view> cellsOf(std::string_view line, std::string_view rule)
{
    std::vector<std::string_view> cells;
    std::size_t start = 0;
    for (std::size_t gap = rule.find(" -", rule.find('-')); gap != std::string_view::npos;
         gap = rule.find(" -", gap + 1)) {
        const std::size_t end =
            gap < codePointCount(line) ? offsetOfCodePoint(line, gap) : line.size();
        cells.push_back(trimmed(line.substr(start, end - start)));
        start = end;
    }
    cells.push_back(trimmed(line.substr(start)));
    return cells;
}

/// Returns the index of the line of dashes below the first text table's header.
std::optional<std::size_t> findRule(std::span<const std::string_view> lines)
{
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (isRule(lines[i]) && isHeader(cellsOf(lines[i - 1], lines[i])))
            return i;
    }
    return std::nullopt;
}

bool recognises(const ResultFile &file)
{
    return findCsvHeader(file)
           || (file.mayBeLog() && contains(file.text, "--  --") && findRule(linesOf(file)));
}

InputTable tableOfText(const ResultFile &file)
{
    const std::vector<std::string_view> lines = linesOf(file);
    const std::optional<std::size_t> rule = findRule(lines);
    if (!rule)
        file.fail(0, "there is no header with x_val and columns such as triton-latency");
    const std::vector<std::string_view> titles = cellsOf(lines[*rule - 1], lines[*rule]);
    Records records(file);
    for (std::size_t i = *rule + 1; i < lines.size() && !trimmed(lines[i]).empty(); ++i) {
        if (i + 1 < lines.size() && isRule(lines[i + 1]))
            file.fail(file.offsetOf(lines[i]),
                      "a second table begins here; put each operator in a file of its own");
        // Split at double spaces first, since a row that was edited may no longer line up with the
        // rule.
        std::vector<std::string_view> cells;
        for (std::string_view rest = trimmed(lines[i]); !rest.empty();
             rest = trimmed(rest.substr(cells.back().size())))
            cells.push_back(rest.substr(0, rest.find("  ")));
        if (cells.size() == 1) // a log line
            continue;
        if (cells.size() != titles.size())
            cells = cellsOf(lines[i], lines[*rule]);
        records.begin(file.offsetOf(lines[i]));
        for (std::size_t column = 0; column < titles.size(); ++column)
            records.set(titles[column], cells[column]);
    }
    return records.take();
}

std::vector<std::string_view> itemsOfTuple(std::string_view text)
{
    return text.starts_with('(') && text.ends_with(')')
               ? split(text.substr(1, text.size() - 2), ',')
               : std::vector{text};
}

/// Splits a tuple: the title "(M, N)" with the cell "(64, 128)" gives two parameters.
void splitInput(std::vector<RowParameter> &parameters)
{
    const Parameter input = parameters.front().parameter;
    const std::vector<std::string_view> keys = itemsOfTuple(input.key);
    const std::vector<std::string_view> values = itemsOfTuple(input.value);
    if (keys.size() != values.size())
        return;
    parameters.erase(parameters.begin());
    for (std::size_t i = keys.size(); i-- > 0;)
        parameters.insert(parameters.begin(), RowParameter{{std::string(trimmed(keys[i])),
                                                            plainParameter(trimmed(values[i]))}});
}

ColumnUse useOf(const TableHeader &header, std::size_t column)
{
    const std::string &title = header.title(column);
    if (column == 0)
        return uses::parameter(header.keys[0] == "xval" ? "x_val" : title);
    const std::string metric = metricIn(title);
    if (metric.empty() || contains(metric, "config") || contains(metric, "hash")
        || contains(metric, "trace") || metric == "error_msg")
        return uses::output(title);
    const auto known = std::ranges::find(knownMetrics, metric, &KnownMetric::title);
    ColumnUse use = known == knownMetrics.end()
                        ? uses::result(metric)
                        : uses::result(known->metric, known->unit, known->better);
    use.implementation = title.substr(0, title.rfind('-'));
    return use;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    InputTable table =
        findCsvHeader(file) ? InputTable(file, *findCsvHeader(file)) : tableOfText(file);
    TableLayout layout = declaredLayout(
        table, {}, [&](std::size_t column) { return useOf(table.header(), column); });
    layout.run.isNamedByFile = true;
    layout.adjust = [](const TableRow &row, RowReading &reading) {
        reading.isLeftOut = lowerCase(row.text(0)) == "hashes";
        if (!reading.parameters.empty())
            splitInput(reading.parameters);
        std::set<std::string> failed;
        for (RowResult &result : reading.results) {
            result.cell = std::string(
                trimmed(std::string_view(result.cell).substr(0, result.cell.find("(±"))));
            if (!isAbsent(result.cell) && !isNumeric(result.cell)) { // the text of its error
                failed.insert(result.use.implementation);
                reading.outputs[result.use.implementation + "-error"] = elided(result.cell, 200);
            }
        }
        for (RowResult &result : reading.results)
            result.status =
                failed.contains(result.use.implementation) ? Status::Failed : result.status;
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format tritonBenchFormat = {"tritonbench", recognises, read, FormatKind::Table};

} // namespace benchtrail
