// The CSV of iree-kernel-benchmark, for GEMM, attention and convolution, by IREE or a library.

#include "importers/Format.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

const ColumnKeys keys = {"tag", "name", "meanmicroseconds"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.requireTable(keys);
    TableLayout layout =
        declaredLayout(table, {{"name", Use::Name},
                               {"tag", parameter()},
                               {"M", parameter()},
                               {"N", parameter()},
                               {"K", parameter()},
                               {"K1", parameter()},
                               {"K2", parameter()},
                               {"dtype", parameter()},
                               {"tA", parameter()},
                               {"tB", parameter()},
                               {"A", parameter()},
                               {"B", parameter()},
                               {"mean_microseconds", result(metrics::latency, "us")},
                               {"tflops", result(metrics::throughput, "TFLOP/s")},
                               {"vmfb_hash", output()},
                               {"arithmetic_intensity", Use::Unused},
                               {"ok", Use::Unused}});
    const Column ok = table.column({"ok"});
    layout.required = {ok};
    layout.adjust = [ok](const TableRow &row, RowReading &reading) {
        if (const std::string word = lowerCase(row.text(ok)); word == "false" || word == "0")
            reading.fail("its row says that it is not ok");
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format ireeKernelBenchmarkFormat = {"iree-kernel-benchmark", recognises, read,
                                                 FormatKind::Table};

} // namespace benchtrail
