// The CSV of FlyDSL's benchmark script: a bandwidth, a throughput or both for each shape.

#include "importers/Format.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/TableReader.h"

#include <algorithm>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"op", "shape", "dtype", "tbps", "tflops"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.requireTable(keys);
    TableLayout layout = declaredLayout(table, {{"op", Use::Name},
                                                {"shape", parameter("", Spelling::Value)},
                                                {"dtype", parameter("", Spelling::Value)},
                                                {"tflops", result("", "TFLOP/s")},
                                                {"tbps", result("", "TB/s")},
                                                {"status", Use::Status}});
    const Column tflops = table.column({"tflops"});
    layout.required = {table.column({"tbps"}), tflops};
    layout.adjust = [tflops](const TableRow &row, RowReading &reading) {
        if (reading.family.empty())
            row.fail("this row names no op");
        std::stable_partition(reading.results.begin(), reading.results.end(),
                              [&](const RowResult &one) { return one.column == tflops; });
        const auto isNumber = [](const RowResult &one) {
            return one.status == Status::Ok && !isAbsent(one.cell);
        };
        if (reading.status == Status::Ok && std::ranges::any_of(reading.results, isNumber)) {
            std::erase_if(reading.results, std::not_fn(isNumber));
        } else if (!reading.results.empty()) {
            // The status "missing" means that the benchmark ran but printed no number.
            reading.results.resize(1);
            reading.status = std::max(reading.status, Status::Failed);
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format flyDslCsvFormat = {"flydsl-csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
