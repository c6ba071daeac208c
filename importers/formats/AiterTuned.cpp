// The CSV of one of AITER's tuners: a shape, the kernel that was chosen for it, and its time.

#include "importers/Format.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

const ColumnKeys choiceKeys = {"libtype",    "solidx", "kernelid", "splitk",
                               "kernelname", "blockm", "ksplit"};

const TableHeader *findHeader(const ResultFile &file)
{
    const auto found = std::ranges::find_if(file.headers(), [](const TableHeader &header) {
        return header.find({"us"}) && header.find({"kernelid", "solidx", "splitk", "kernelname1"})
               && !header.find({"name"});
    });
    return found == file.headers().end() ? nullptr : &*found;
}

bool recognises(const ResultFile &file)
{
    return findHeader(file) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    if (!findHeader(file))
        file.fail(0, "there is no header with the columns us, and kernelId or solidx");
    InputTable table(file, *findHeader(file));
    const TableHeader &header = table.header();
    // The tuners of fused kernels have a numbered choice, time and error for each stage.
    const auto choice = [&](std::size_t column) -> std::optional<ColumnUse> {
        const std::string &key = header.keys[column];
        const std::string_view stem =
            std::string_view(key).substr(0, key.find_last_not_of("12") + 1);
        if (std::ranges::count(choiceKeys, stem) > 0 || stem.starts_with("err") || stem == "us"
            || key == "run1stage")
            return output(header.title(column));
        return std::nullopt;
    };
    TableLayout layout = declaredLayout(table,
                                        {{"gfx", Use::Unused},
                                         {"cu_num", Use::Unused},
                                         {"B", parameter()},
                                         {"M", parameter()},
                                         {"N", parameter()},
                                         {"K", parameter()},
                                         {"us", result(metrics::latency, "us")},
                                         {"tflops", result(metrics::throughput, "TFLOP/s")},
                                         {"bw", result(metrics::bandwidth, "GB/s")}},
                                        choice);
    layout.run.isNamedByFile = true;
    const Column target = table.column({"gfx"});
    const Column computeUnits = table.column({"cunum"});
    const Column time = table.column({"us"});
    layout.identity = {target, computeUnits};
    layout.required = {time};
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        reading.machine = row.text(target);
        if (!row.text(computeUnits).empty())
            reading.machine +=
                fmt::format("{}{}cu", target ? "-" : "", plainParameter(row.text(computeUnits)));
        if (const std::optional<double> us = parseNumber(row.text(time));
            us && (!std::isfinite(*us) || *us <= 0))
            reading.fail("the tuner found no kernel that works");
    };
    std::vector<Run> runs = readTable(file, table, std::move(layout), warnings);
    for (Run &run : runs)
        run.target = isTarget(run.machine) ? run.machine.substr(0, run.machine.find('-')) : "";
    return runs;
}

} // namespace

extern const Format aiterTunedFormat = {"aiter-tuned", recognises, read, FormatKind::Table};

} // namespace benchtrail
