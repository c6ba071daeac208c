#include "importers/kernels/IreeStatistics.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace benchtrail {
namespace {

const ColumnKeys totalKeys = {"submissions", "dispatches", "executables"};

bool isCount(std::optional<double> number)
{
    return number && std::isfinite(*number) && *number >= 0;
}

} // namespace

bool isIreeStatistics(const ResultFile &file)
{
    return file.findHeader(totalKeys) != nullptr;
}

IreeStatistics readIreeStatistics(const ResultFile &file)
{
    const TableHeader header = file.requireTable(totalKeys).header();
    CsvReader reader(file, header.separator, header.row.offset);
    CsvRow row;
    if (!reader.next(row) || !reader.next(row) || row.cells.size() < header.size())
        file.fail(row.offset, "the row of totals is missing or cut off");
    IreeStatistics statistics;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const std::optional<double> total = parseNumber(row.cells[column]);
        if (isCount(total))
            statistics.totals[header.keys[column]] = *total;
        else if (!header.keys[column].empty())
            file.fail(row.offset,
                      fmt::format("the total of {} is not a count", header.title(column)));
    }
    // A table for each function follows: depth, command, and @executable::@kernel.
    while (reader.next(row)) {
        if (row.cells.size() > 2 && lowerCase(row.cells[1]) == "dispatch") {
            std::string symbol = row.cells[2].substr(row.cells[2].rfind('@') + 1);
            std::erase(symbol, '"');
            ++statistics.calls[symbol];
        }
    }
    return statistics;
}

bool addDispatchCounts(KernelSet &module, const ResultFile &statistics, Warnings &warnings)
{
    if (const std::optional<Json> json = statistics.json();
        json && json->find("stream-aggregate")) {
        const Json count = json->at("stream-aggregate").at("execution").at("dispatch-count");
        if (!isCount(count.number()))
            count.fail("this is not a count");
        module.dispatchCount = count.number();
        return true;
    }
    if (!isIreeStatistics(statistics))
        return false;
    const IreeStatistics read = readIreeStatistics(statistics);
    std::set<std::string_view> symbols;
    for (const Kernel &kernel : module.kernels)
        symbols.insert(kernel.symbol);
    double listed = 0;
    for (const auto &[symbol, calls] : read.calls) {
        listed += calls;
        if (symbols.contains(symbol))
            continue;
        warnings.add(
            "statistics of other builds",
            fmt::format("{} names {}, which the module beside it lacks. It is from another "
                        "build, and is left out.",
                        statistics.name, elided(symbol, 100)));
        return true;
    }
    module.dispatchCount = read.totals.at("dispatches");
    if (listed != module.dispatchCount) {
        warnings.add("statistics that are cut off",
                     fmt::format("{} lists {} of its {} dispatches, so only their total is used.",
                                 statistics.name, listed, *module.dispatchCount));
        return true;
    }
    for (Kernel &kernel : module.kernels) {
        if (const auto calls = read.calls.find(kernel.symbol); calls != read.calls.end())
            kernel[Fact::Calls] = calls->second;
    }
    return true;
}

} // namespace benchtrail
