#include "importers/formats/LongTable.h"

#include "importers/ResultList.h"
#include "importers/formats/RowRuns.h"
#include "importers/text/EmptyValues.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <optional>

namespace benchtrail {
namespace {

class LongTableReader
{
public:
    LongTableReader(InputTable &table, Warnings &warnings) : m_table(table), m_warnings(warnings) {}

    std::vector<Run> read()
    {
        std::vector<Column> used = m_runs.columns();
        used.insert(used.end(), {m_benchmark, m_metric, m_value, m_unit, m_better, m_status});
        warnOfIgnoredColumns(m_table, used, m_warnings);
        EmptyValues empty;
        m_table.forEachRow(
            {.numbers = {m_value},
             .date = m_date,
             .required = {m_runs.commit, m_runs.machine, m_benchmark, m_metric, m_value, m_unit},
             .names = m_benchmark,
             .identity = {m_benchmark, m_metric, m_runs.machine},
             .resultsIn = [this](const TableRow &row) { return isEmpty(row) ? 0U : 1U; }},
            [&](const TableRow &row) {
                if (!empty.leavesOut(row, isEmpty(row)))
                    addRow(row);
            });
        empty.report(m_table.file(), m_warnings);
        return m_runs.take();
    }

private:
    Status statusOf(const TableRow &row) const
    {
        const std::string_view word = row.text(m_status);
        const std::optional<Status> status = word.empty() ? Status::Ok : parseStatus(word);
        if (!status)
            row.fail(fmt::format("the status \"{}\" must be ok, failed or skipped", word));
        return *status;
    }

    bool isEmpty(const TableRow &row) const
    {
        return isAbsent(row.text(m_value)) && statusOf(row) == Status::Ok;
    }

    void addRow(const TableRow &row)
    {
        const std::string_view benchmark = row.text(m_benchmark);
        if (benchmark.empty())
            row.fail("the benchmark has no name");
        // "Latency" from a spreadsheet is the metric latency; other names keep their case.
        const std::string lower = lowerCase(row.text(m_metric));
        const std::string_view metric =
            metricRank(lower) != metricRank("") ? lower : row.text(m_metric);
        const Unit unit = parseUnit(row.text(m_unit).empty() ? m_table.header().units[*m_value]
                                                             : row.text(m_unit));
        const Status status = statusOf(row);
        const Quantity quantity = status == Status::Ok ? row.quantity(m_value, unit) : Quantity();
        ResultList &results = m_runs.resultsFor(row);
        Result &result = status == Status::Ok
                             ? results.add(benchmark, metric, {quantity.unit}, quantity.value)
                             : results.add(benchmark, metric, unit, status);
        if (!row.text(m_better).empty())
            setBetter(row, result);
    }

    void setBetter(const TableRow &row, Result &result)
    {
        const std::optional<Better> better = parseBetter(row.text(m_better));
        if (!better)
            row.fail(fmt::format("\"better\" must be lower, higher or none, not \"{}\"",
                                 row.text(m_better)));
        if (isRate(result.unit) && better == Better::Lower)
            m_warnings.add("files that call a rate better lower",
                           m_table.file().name
                               + ": a rate is better higher, whatever the file says. A rule in "
                                 "benchtrail.toml can change that.");
        else
            result.better = *better;
    }

    InputTable &m_table;
    Warnings &m_warnings;
    Column m_date = m_table.column(dateKeys);
    Column m_benchmark = m_table.column(benchmarkKeys);
    Column m_metric = m_table.column({"metric"});
    Column m_value = m_table.column({"value"});
    Column m_unit = m_table.column({"unit", "units"});
    Column m_better = m_table.column({"better"});
    Column m_status = m_table.column({"status"});
    RowRuns m_runs{m_table, m_date};
};

} // namespace

bool isLongTable(const TableHeader &header)
{
    // Lists of settings have names and values too, but no units.
    return header.find({"value"})
           && (header.find({"benchmark"})
               || (header.find(benchmarkKeys) && header.find({"unit", "units", "metric"})));
}

std::vector<Run> readLongTable(InputTable table, Warnings &warnings)
{
    return LongTableReader(table, warnings).read();
}

} // namespace benchtrail
