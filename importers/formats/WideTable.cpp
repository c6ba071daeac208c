#include "importers/formats/WideTable.h"

#include "importers/ResultList.h"
#include "importers/formats/RowRuns.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <set>

namespace benchtrail {
namespace {

constexpr std::size_t rowsToRecognise = 20;

/// Columns that describe a run or a measurement, and are neither metric nor parameter.
const ColumnKeys bookkeepingKeys = {
    "id",          "index",      "run",         "runid",    "build",         "buildid",
    "buildnumber", "job",        "jobid",       "attempt",  "version",       "iteration",
    "iterations",  "repetition", "repetitions", "repeat",   "samples",       "stddev",
    "stdev",       "cv",         "host",        "hostname", "note",          "notes",
    "comment",     "url",        "author",      "subject",  "erroroccurred", "errormessage"};
const ColumnKeys parameterKeys = {"batch", "batchsize", "threads", "m", "n", "k", "seed"};

struct Measure
{
    std::size_t column = 0;
    /// The title without its unit.
    std::string name;
    Unit unit;
};

bool isKnown(const Unit &unit)
{
    return isBaseUnit(unit.base) || isRate(unit.base) || unit.base == "%";
}

bool isAbsent(std::string_view cell)
{
    return std::ranges::count(ColumnKeys{"", "-", "n/a", "na", "#n/a", "null", "none"},
                              lowerCase(cell))
           > 0;
}

bool isNumeric(std::string_view cell)
{
    const std::optional<Quantity> quantity =
        parseQuantity(NumberStyle().normalised(cell).value_or(""));
    return quantity && (quantity->unit.empty() || isKnown({quantity->unit}));
}

/// Reads "unet (ms)", "unet_ms", "copy_GB_s" and "tokens_per_sec". A lone letter or "min" after an
/// underscore is more likely part of the name.
Measure measureOf(const TableHeader &header, std::size_t column)
{
    static const Pattern rate(
        R"((?i)^(?:(.*)[_ ])?(?|([a-z]+)[_ ]per[_ ]([a-z]+)|([kmgt]i?(?:b|flop))[_ ](s|sec))$)");
    const std::string &title = header.title(column);
    if (const Unit unit = parseUnit(header.units[column]); isKnown(unit))
        return {column, header.names[column], unit};
    if (const Pattern::Groups parts = rate.find(title); !parts.empty()) {
        const Unit unit = parseUnit(parts[2] + "/" + parts[3]);
        return isKnown(unit) ? Measure{column, parts[1].empty() ? title : parts[1], unit}
                             : Measure{column, title, {}};
    }
    const std::size_t cut = title.find_last_of("_ ");
    const std::string suffix = title.substr(cut + 1);
    const Unit unit = parseUnit(suffix);
    if (isKnown(unit) && unit.base != units::count && (suffix.size() > 1 || suffix == "s")
        && lowerCase(suffix) != "min")
        return {column, cut == std::string::npos ? title : title.substr(0, cut), unit};
    return {column, title, {}};
}

/// What each column of a table stands for, as far as so many of its rows show.
class Layout
{
public:
    Layout(const InputTable &table, std::size_t rowCount)
        : m_header(table.header()), m_rows(table.firstRows(rowCount))
    {
        benchmark = m_header.find(benchmarkKeys);
        status = m_header.find({"status"});
        date = m_header.find(dateKeys);
        unit = m_header.find({"unit", "units"});
        timeUnit = m_header.find({"timeunit"});
        if (const Column time = m_header.find({"time"}); !date && time && holdsDates(*time))
            date = time;
        const std::set<Column> taken = {benchmark,
                                        status,
                                        date,
                                        unit,
                                        timeUnit,
                                        m_header.find(commitKeys),
                                        m_header.find({"branch"}),
                                        m_header.find({"machine"}),
                                        m_header.find({"pr", "pullrequest"})};
        for (std::size_t column = 0; column < m_header.size(); ++column) {
            if (taken.contains(column) || m_header.title(column).empty()
                || isAmong(column, bookkeepingKeys))
                continue;
            Measure measure = measureOf(m_header, column);
            if (isAmong(column, parameterKeys) || (benchmark && !isMetric(measure)))
                parameters.push_back(column);
            else if (anyCell(column, isNumeric)
                     || (isMetric(measure) && anyCell(column, parseStatus)))
                measures.push_back(std::move(measure));
        }
    }

    Column benchmark;
    Column status;
    Column date;
    Column unit;
    Column timeUnit;
    std::vector<Measure> measures;
    /// They tell benchmarks apart, and so go into their names.
    std::vector<std::size_t> parameters;

private:
    bool isAmong(std::size_t column, ColumnKeys keys) const
    {
        return std::ranges::count(keys, m_header.keys[column]) > 0;
    }

    template <typename Predicate>
    bool anyCell(std::size_t column, const Predicate &predicate) const
    {
        return std::ranges::any_of(m_rows, [&](const CsvRow &row) {
            return column < row.cells.size() && predicate(row.cells[column]);
        });
    }

    /// Beside names of benchmarks, a time in digits alone is what was measured.
    bool holdsDates(std::size_t column) const
    {
        return !isKnown(parseUnit(m_header.units[column]))
               && anyCell(column, [this](std::string_view cell) {
                      return isNumeric(cell) ? !benchmark && parseTime(cell)
                                             : !isAbsent(cell) && !parseStatus(cell);
                  });
    }

    /// Parameters are words and whole numbers. A size among them is that of an input.
    bool isMetric(const Measure &measure) const
    {
        const std::string &key = m_header.keys[measure.column];
        const auto looksMeasured = [](std::string_view cell) {
            return isNumeric(cell)
                   && cell.find_first_not_of("0123456789") != std::string_view::npos;
        };
        return !measure.unit.base.empty() || key.ends_with("time")
               || isAmong(measure.column, {"latency", "duration", "dispatches", "dispatchcount",
                                           "throughput", "bandwidth"})
               || (key != "size" && anyCell(measure.column, looksMeasured));
    }

    const TableHeader &m_header;
    std::vector<CsvRow> m_rows;
};

std::string metricOf(const Measure &measure)
{
    const std::string lower = lowerCase(measure.name);
    if (lower == "time" || lower == "duration" || lower == "real_time" || lower == "real time")
        return metrics::latency;
    if (lower == "dispatch_count" || lower == "dispatch count")
        return metrics::dispatches;
    if (!measure.unit.base.empty()
        && (parseUnit(lower).base == measure.unit.base || contains(lower, "_per_sec")))
        return {}; // the title is just a unit
    return metricRank(lower) != metricRank("") ? lower : measure.name;
}

void addRow(const TableHeader &header, const Layout &layout, const TableRow &row, RowRuns &runs)
{
    std::string parameters;
    for (const std::size_t column : layout.parameters) {
        if (!row.text(column).empty())
            parameters += fmt::format("/{}={}", header.title(column), row.text(column));
    }
    if (layout.benchmark && row.text(layout.benchmark).empty())
        row.fail("the benchmark has no name");
    const Status ofRow = parseStatus(row.text(layout.status)).value_or(Status::Ok);
    for (const Measure &measure : layout.measures) {
        const std::string_view cell = row.text(measure.column);
        const Status status = std::max(ofRow, parseStatus(cell).value_or(Status::Ok));
        if (status == Status::Ok && isAbsent(cell))
            continue;
        const std::string benchmark =
            (layout.benchmark ? std::string(row.text(layout.benchmark)) : measure.name)
            + parameters;
        const std::string metric = layout.benchmark ? metricOf(measure) : "";
        const bool isTime = layout.timeUnit && header.keys[measure.column].ends_with("time");
        const Unit unit = measure.unit.base.empty()
                              ? parseUnit(row.text(isTime ? layout.timeUnit : layout.unit))
                              : measure.unit;
        if (status != Status::Ok) {
            runs.resultsFor(row).add(benchmark, metric, unit, status);
        } else {
            const Quantity quantity = row.quantity(measure.column, unit);
            runs.resultsFor(row).add(benchmark, metric, {quantity.unit}, quantity.value);
        }
    }
}

} // namespace

bool isWideTable(const InputTable &table)
{
    const TableHeader &header = table.header();
    if (header.find({"value"})
        || !(header.find(benchmarkKeys) || header.find(commitKeys) || header.find(dateKeys)
             || header.find({"time"})))
        return false;
    const Layout layout(table, rowsToRecognise);
    return !layout.measures.empty() && (layout.benchmark || layout.date || header.find(commitKeys));
}

std::vector<Run> readWideTable(InputTable table, Warnings &warnings)
{
    // A benchmark that was added late has its first number far down.
    const Layout layout(table, std::numeric_limits<std::size_t>::max());
    RowRuns runs(table, layout.date);
    InputTable::Shape shape{
        .date = layout.date,
        .required = {runs.commit, runs.machine, layout.benchmark, layout.unit, layout.timeUnit},
        .names = layout.benchmark};
    std::set<std::pair<std::string, std::string>> names;
    for (const Measure &measure : layout.measures) {
        shape.numbers.emplace_back(measure.column);
        if (!names.emplace(measure.name, measure.unit.base).second)
            table.file().fail(table.header().row.offset,
                              fmt::format("the column \"{}\" occurs twice", measure.name));
    }
    std::vector<Column> used = runs.columns();
    used.insert(used.end(), {layout.benchmark, layout.status, layout.unit, layout.timeUnit});
    used.insert(used.end(), shape.numbers.begin(), shape.numbers.end());
    used.insert(used.end(), layout.parameters.begin(), layout.parameters.end());
    warnOfIgnoredColumns(table, used, warnings);
    table.forEachRow(shape,
                     [&](const TableRow &row) { addRow(table.header(), layout, row, runs); });
    return runs.take();
}

} // namespace benchtrail
