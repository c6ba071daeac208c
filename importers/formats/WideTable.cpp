#include "importers/formats/WideTable.h"

#include "importers/ResultList.h"
#include "importers/formats/RowRuns.h"
#include "importers/text/EmptyValues.h"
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

/// What some cell of a column was. It is noted row by row, since a table may be too large to hold.
struct Contents
{
    void note(std::string_view cell)
    {
        if (hasMeasurement || cell.empty())
            return;
        const bool isWhole = std::ranges::all_of(cell, isDigit);
        if (isWhole && hasNumber)
            return;
        if (isNumeric(cell)) {
            hasNumber = true;
            hasMeasurement = !isWhole;
        } else {
            hasStatus = hasStatus || parseStatus(cell);
        }
    }

    bool hasNumber = false;
    /// A number with more than digits.
    bool hasMeasurement = false;
    /// It matters only where there is no number.
    bool hasStatus = false;
};

/// What each column of a table stands for, as far as so many of its rows show.
class Layout
{
public:
    Layout(const InputTable &table, std::size_t rowCount)
        : m_header(table.header()), m_contents(m_header.size())
    {
        benchmark = m_header.find(benchmarkKeys);
        status = m_header.find({"status"});
        date = m_header.find(dateKeys);
        unit = m_header.find({"unit", "units"});
        timeUnit = m_header.find({"timeunit"});
        if (const Column time = m_header.find({"time"});
            !date && time && holdsDates(table, rowCount, *time))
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
        std::vector<std::size_t> open;
        for (std::size_t column = 0; column < m_header.size(); ++column) {
            if (!taken.contains(column) && !m_header.title(column).empty()
                && !isAmong(column, bookkeepingKeys))
                open.push_back(column);
        }
        table.skim(rowCount, [&](const CsvRow &row) {
            for (std::size_t i = 0; i < open.size() && open[i] < row.cells.size(); ++i)
                m_contents[open[i]].note(row.cells[open[i]]);
        });
        for (const std::size_t column : open) {
            Measure measure = measureOf(m_header, column);
            if (isAmong(column, parameterKeys) || (benchmark && !isMetric(measure)))
                parameters.push_back(column);
            else if (m_contents[column].hasNumber
                     || (isMetric(measure) && m_contents[column].hasStatus))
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

    /// Beside names of benchmarks, a time in digits alone is what was measured.
    bool holdsDates(const InputTable &table, std::size_t rowCount, std::size_t column) const
    {
        if (isKnown(parseUnit(m_header.units[column])))
            return false;
        bool hasDate = false;
        table.skim(rowCount, [&](const CsvRow &row) {
            if (hasDate || column >= row.cells.size())
                return;
            const std::string &cell = row.cells[column];
            hasDate = isNumeric(cell) ? !benchmark && parseTime(cell)
                                      : !isAbsent(cell) && !parseStatus(cell);
        });
        return hasDate;
    }

    /// Parameters are words and whole numbers. A size among them is that of an input.
    bool isMetric(const Measure &measure) const
    {
        const std::string &key = m_header.keys[measure.column];
        return !measure.unit.base.empty() || key.ends_with("time")
               || isAmong(measure.column, {"latency", "duration", "dispatches", "dispatchcount",
                                           "throughput", "bandwidth"})
               || (key != "size" && m_contents[measure.column].hasMeasurement);
    }

    const TableHeader &m_header;
    std::vector<Contents> m_contents;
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

/// Nothing where the row has no result in that column.
std::optional<Status> statusOf(const Layout &layout, const TableRow &row, const Measure &measure)
{
    const auto statusIn = [&](Column column) {
        const std::string_view cell = row.text(column);
        return cell.empty() || isDigit(cell[0]) ? Status::Ok
                                                : parseStatus(cell).value_or(Status::Ok);
    };
    const Status status = std::max(statusIn(layout.status), statusIn(measure.column));
    if (status == Status::Ok && isAbsent(row.text(measure.column)))
        return std::nullopt;
    return status;
}

std::size_t resultsIn(const Layout &layout, const TableRow &row)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(layout.measures, [&](const Measure &measure) {
            return statusOf(layout, row, measure).has_value();
        }));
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
    for (const Measure &measure : layout.measures) {
        const std::optional<Status> status = statusOf(layout, row, measure);
        if (!status)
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
            runs.resultsFor(row).add(benchmark, metric, unit, *status);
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
        .names = layout.benchmark,
        .identity = {layout.benchmark, runs.machine},
        .resultsIn = [&](const TableRow &row) { return resultsIn(layout, row); }};
    shape.identity.insert(shape.identity.end(), layout.parameters.begin(), layout.parameters.end());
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
    EmptyValues empty;
    table.forEachRow(shape, [&](const TableRow &row) {
        // A commit that was not measured is usual in a history; a benchmark with no number is not.
        if (!empty.leavesOut(row, layout.benchmark && resultsIn(layout, row) == 0))
            addRow(table.header(), layout, row, runs);
    });
    empty.report(table.file(), warnings);
    return runs.take();
}

} // namespace benchtrail
