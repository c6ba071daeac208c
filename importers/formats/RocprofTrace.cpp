// The kernel trace of rocprof v3: a row for each dispatch.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/EmptyValues.h"

#include <fmt/format.h>

#include <charconv>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"kernelname", "starttimestamp", "endtimestamp"};

/// A clock that has run for months has more digits than a double.
std::int64_t nanosecondsIn(const TableRow &row, Column column)
{
    const std::string_view text = row.text(column);
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size() || number < 0)
        row.fail(fmt::format("the timestamp \"{}\" is not a whole number of nanoseconds", text));
    return number;
}

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    InputTable table = file.requireTable(keys);
    const Column name = table.column({"kernelname"});
    const Column start = table.column({"starttimestamp"});
    const Column end = table.column({"endtimestamp"});
    const Unit unit = parseUnit("ns");
    ResultList results;
    EmptyValues empty;
    table.forEachRow(
        {.required = {name, start, end}, .identity = {name}}, [&](const TableRow &row) {
            if (empty.leavesOut(row, isAbsent(row.text(start)) || isAbsent(row.text(end))))
                return;
            results.add(row.text(name), metrics::latency, unit,
                        static_cast<double>(nanosecondsIn(row, end) - nanosecondsIn(row, start)));
        });
    empty.report(file, warnings);
    return runOf(results);
}

} // namespace

extern const Format rocprofTraceFormat = {"rocprof-trace", recognises, read};

} // namespace benchtrail
