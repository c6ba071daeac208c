// The kernel statistics of rocprof v1 and v3.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/EmptyValues.h"
#include "model/base/Pattern.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"name", "calls", "totaldurationns", "averagens"};

/// Only its name tells a file of API calls or copies from one of kernels.
std::string domainOf(std::string_view path)
{
    static const Pattern domain(
        R"(((?:hip|hsa|marker|rccl|rocdecode|rocjpeg)(?:_api)?|memory_copy|memory_allocation|scratch_memory|copy|domain)_stats\.[^/]*$)");
    const Pattern::Groups found = domain.find(path);
    return found.empty() ? "" : found[1] + "/";
}

/// v1 names the kernel's descriptor, and v3 the kernel.
std::string_view withoutDescriptor(std::string_view name)
{
    for (const std::string_view ending : {" [clone .kd]", ".kd"})
        name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
    return name;
}

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    InputTable table = file.requireTable(keys);
    const Column name = table.column({"name"});
    const Column calls = table.column({"calls"});
    const Column average = table.column({"averagens"});
    const std::string domain = domainOf(file.path);
    ResultList results;
    EmptyValues empty;
    const Column share = table.column({"percentage"});
    const InputTable::Shape shape{
        .numbers = {calls, average, table.column({"totaldurationns"}), share},
        .required = {name, calls, average, share},
        .identity = {name}};
    table.forEachRow(shape, [&](const TableRow &row) {
        if (empty.leavesOut(row, isAbsent(row.text(average)) || isAbsent(row.text(calls))))
            return;
        const std::string benchmark =
            fmt::format("{}{}", domain, withoutDescriptor(row.text(name)));
        results.add(benchmark, metrics::latency, {units::seconds},
                    row.value(average, parseUnit("ns")));
        results.add(benchmark, "calls", {units::count}, row.value(calls)).better = Better::Lower;
    });
    empty.report(file, warnings);
    return runOf(results);
}

} // namespace

extern const Format rocprofStatsFormat = {"rocprof-stats", recognises, read};

} // namespace benchtrail
