// The CSV of TorchInductor's benchmarks: a row for each model, whose repeats are samples.

#include "importers/Format.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

const ColumnKeys keys = {"dev", "name", "batchsize", "speedup"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.requireTable(keys);
    const TableHeader &header = table.header();
    const Column batch = table.column({"batchsize"});
    // New versions of TorchInductor keep adding counters, always after the results.
    const auto counter = [&](std::size_t column) -> std::optional<ColumnUse> {
        if (header.keys[column].ends_with("peakmem"))
            return result(lowerCase(header.title(column)), "GB");
        if (contains(header.keys[column], "graph") || header.keys[column] == "callscaptured"
            || (column > header.find({"speedup"}) && !placingUseOf(header, column)))
            return output(header.title(column));
        return std::nullopt;
    };
    TableLayout layout =
        declaredLayout(table,
                       {{"name", Use::Name},
                        {"dev", parameter()},
                        {"batch_size", parameter()},
                        {"speedup", result("speedup", "", Better::Higher)},
                        {"abs_latency", result(metrics::latency, "ms")},
                        {"compilation_latency", result("compilation_latency", "s")},
                        {"compression_ratio", result("compression_ratio", "", Better::None)}},
                       counter);
    layout.required = {batch};
    layout.adjust = [batch](const TableRow &row, RowReading &reading) {
        if (plainParameter(row.text(batch)) != "0")
            return;
        reading.fail("it crashed, and its row has only zeros");
        reading.nameFit = NameFit::Partial;
        std::erase_if(reading.parameters,
                      [](const RowParameter &one) { return one.parameter.key == "batch_size"; });
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format inductorCsvFormat = {"inductor-csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
