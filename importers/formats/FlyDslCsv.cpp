// The CSV of FlyDSL's benchmark script: a bandwidth, a throughput or both for each shape.

#include "importers/Format.h"
#include "importers/ResultList.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"op", "shape", "dtype", "tbps", "tflops"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    InputTable table = file.requireTable(keys);
    const Column op = table.column({"op"});
    const Column shape = table.column({"shape"});
    const Column type = table.column({"dtype"});
    const Column status = table.column({"status"});
    const Column tbps = table.column({"tbps"});
    const Column tflops = table.column({"tflops"});
    ResultList results;
    table.forEachRow({.numbers = {tbps, tflops},
                      .required = {op, shape, type, tbps, tflops},
                      .identity = {op, shape, type}},
                     [&](const TableRow &row) {
                         if (row.text(op).empty())
                             row.fail("this row names no op");
                         const std::string benchmark =
                             fmt::format("{}/{}/{}", row.text(op), row.text(shape), row.text(type));
                         const auto says = [&](Column column, Status word) {
                             return parseStatus(row.text(column)) == word;
                         };
                         bool hasNumber = false;
                         for (const auto &[column, unit] :
                              {std::pair(tflops, "TFLOP/s"), std::pair(tbps, "TB/s")}) {
                             const std::string_view cell = row.text(column);
                             if (cell.empty() || cell == "-" || parseStatus(cell)
                                 || says(status, Status::Skipped) || says(status, Status::Failed))
                                 continue;
                             results.add(benchmark, "", {parseUnit(unit).base},
                                         row.value(column, parseUnit(unit)));
                             hasNumber = true;
                         }
                         // "missing" is a benchmark that ran and printed no number.
                         if (!hasNumber)
                             results.add(benchmark, "", {units::flopsPerSecond},
                                         says(status, Status::Skipped)
                                                 || says(tflops, Status::Skipped)
                                             ? Status::Skipped
                                             : Status::Failed);
                     });
    return runOf(results);
}

} // namespace

extern const Format flyDslCsvFormat = {"flydsl-csv", recognises, read};

} // namespace benchtrail
