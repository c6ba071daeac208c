// The kernel statistics of rocprof v1 and v3, and the pmc_kernel_top.csv of rocprof-compute.

#include "importers/Format.h"
#include "importers/formats/RocprofKernels.h"
#include "importers/formats/RocprofNames.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/TableReader.h"
#include "model/base/Limits.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"name", "calls", "totaldurationns", "averagens"};
const ColumnKeys topKeys = {"kernelname", "count", "sum", "mean"};

/// Returns a prefix such as "hip_api/" for statistics of API calls or copies, and an empty string
/// for those of kernels. Only the file's name tells them apart.
std::string domainOf(std::string_view path)
{
    static const Pattern domain(
        R"(((?:hip|hsa|marker|rccl|rocdecode|rocjpeg)(?:_api)?|memory_copy|memory_allocation|scratch_memory|copy|domain)_stats\.[^/]*$)");
    const Pattern::Groups found = domain.find(path);
    return found.empty() ? "" : found[1] + "/";
}

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) || file.findHeader(topKeys);
}

/// Some versions of rocprof do not quote kernel names, so commas split a name into several cells.
/// This joins them again.
InputTable withNamesJoined(const InputTable &table, const ResultFile &file)
{
    const TableHeader &header = table.header();
    bool hasLongRow = false;
    table.skim(std::numeric_limits<std::size_t>::max(), [&](const CsvRow &row) {
        hasLongRow = hasLongRow || row.cells.size() > header.size();
    });
    if (header.separator != ',' || !hasLongRow)
        return {file, header};
    std::vector<CsvRow> rows;
    CsvRow row;
    for (CsvReader reader(file, header.separator, header.row.offset); reader.next(row);) {
        std::vector<std::string> &cells = row.cells;
        if (cells.size() > header.size() && header.keys[0] == "name" && !parseNumber(cells[1])) {
            const auto extra = static_cast<std::ptrdiff_t>(cells.size() - header.size());
            cells[0] = joined({cells.begin(), cells.begin() + extra + 1}, ", ");
            cells.erase(cells.begin() + 1, cells.begin() + extra + 1);
        }
        if (cells.size() != header.size())
            return {file, header}; // reading this table will report the row
        if (cells != header.row.cells)
            rows.push_back(row);
        checkSeriesCount(file.name, rows.size());
    }
    return {file, header, std::move(rows)};
}

bool isNumberIn(const TableRow &row, Column column)
{
    return std::ranges::any_of(row.text(column), isDigit);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    const bool isTop = !file.findHeader(keys) && file.findHeader(topKeys);
    InputTable table = withNamesJoined(file.requireTable(isTop ? topKeys : keys), file);
    const ColumnUse time = result(metrics::latency, "ns");
    TableLayout layout = declaredLayout(table,
                                        {{"Name", Use::Name},
                                         {"Kernel_Name", Use::Name},
                                         {"AverageNs", time},
                                         {"Calls", result("calls", units::count, Better::Lower)},
                                         {"Median", time},
                                         {"Mean", table.column({"median"}) ? ColumnUse() : time},
                                         {"Count", result("calls", units::count, Better::None)}},
                                        [](std::size_t) { return ColumnUse(); });
    const Column share = table.column({"percentage", "pct"});
    const Column total = table.column({"totaldurationns", "sum"});
    const Column calls = table.column({"calls", "count"});
    const Column mean = table.column({"averagens", "mean"});
    layout.numbers = {total, share};
    layout.required = {calls, mean, share};
    const auto secondsIn = [&](const TableRow &row, Column column) {
        const std::string &unit = table.header().units[*column];
        return row.value(column, parseUnit(unit.empty() ? "ns" : unit));
    };
    // Prefer the stated total, which is exact while the mean is rounded. But if the two disagree by
    // more than 1%, as in an edited file, trust the mean, since that is what is judged.
    const auto totalIn = [&](const TableRow &row) {
        if (!isNumberIn(row, mean))
            return secondsIn(row, total);
        const double product = row.value(calls) * secondsIn(row, mean);
        const double stated = isAbsent(row.text(total)) ? product : secondsIn(row, total);
        return std::abs(stated - product) <= 0.01 * product ? stated : product;
    };
    ProfileBuilder profile;
    const std::string domain = domainOf(file.path);
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        reading.family = domain + withoutDescriptor(reading.family);
        std::ranges::stable_sort(reading.results, {},
                                 [](const RowResult &one) { return metricRank(one.use.name); });
        if (std::ranges::any_of(reading.results, isAbsent, &RowResult::cell))
            reading.results.clear();
        // Keep a spreadsheet's row of totals out of the profile, or every kernel would count twice.
        if (!domain.empty() || keyOf(reading.family) == "total" || !isNumberIn(row, calls)
            || !(isNumberIn(row, mean) || isNumberIn(row, total)))
            return;
        // The checks report an impossible time among the results. The profile just leaves it out.
        std::ignore = profile.add({reading.family, {}, totalIn(row), row.value(calls)});
    };
    return withKernels(readTable(file, table, std::move(layout), warnings), profile);
}

} // namespace

extern const Format rocprofStatsFormat = {"rocprof-stats", recognises, read, FormatKind::Table};

} // namespace benchtrail
