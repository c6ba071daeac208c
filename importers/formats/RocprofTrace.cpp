// The kernel trace of rocprof v1, v2 and v3: a row for each dispatch.

#include "importers/Format.h"
#include "importers/formats/RocprofKernels.h"
#include "importers/formats/RocprofNames.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <charconv>
#include <tuple>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"kernelname", "starttimestamp", "endtimestamp"};
const ColumnKeys keysOfVersion1 = {"kernelname", "beginns", "endns"};

/// Parses an integer, since a clock that has run for months has more digits than a double holds.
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
    return file.findHeader(keys) || file.findHeader(keysOfVersion1);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const bool isVersion1 = !file.findHeader(keys) && file.findHeader(keysOfVersion1);
    InputTable table = file.requireTable(isVersion1 ? keysOfVersion1 : keys);
    const Column start = table.column({"starttimestamp", "beginns"});
    const Column end = table.column({"endtimestamp", "endns"});
    // Ids, grids and registers differ between the dispatches of one kernel.
    TableLayout layout =
        declaredLayout(table, {{"Kernel_Name", Use::Name}}, [&](std::size_t column) {
            return column == end ? uses::result(metrics::latency, "ns") : ColumnUse();
        });
    layout.required = {start, end};
    const Column registers = table.column({"vgprcount", "archvgpr", "vgpr"});
    const Column scratch =
        table.column({"scratchsize", "privatesegmentsize", "scratchperworkitem", "scr"});
    const Column shared =
        table.column({"ldsblocksize", "groupsegmentsize", "ldsperworkgroup", "lds"});
    ProfileBuilder profile;
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        if (isVersion1)
            reading.family = withoutDescriptor(reading.family);
        if (isAbsent(row.text(start)) || isAbsent(row.text(end)))
            reading.results.clear();
        for (RowResult &result : reading.results) {
            if (result.column != end)
                continue;
            result.value = static_cast<double>(nanosecondsIn(row, end) - nanosecondsIn(row, start));
            // The checks report an impossible duration among the results. The profile just leaves
            // it out.
            std::ignore = profile.add({reading.family,
                                       {},
                                       *result.value / 1e9,
                                       1,
                                       parseNumber(row.text(registers)),
                                       parseNumber(row.text(scratch)),
                                       parseNumber(row.text(shared))});
        }
    };
    return withKernels(readTable(file, table, std::move(layout), warnings), profile);
}

} // namespace

extern const Format rocprofTraceFormat = {"rocprof-trace", recognises, read, FormatKind::Table};

} // namespace benchtrail
