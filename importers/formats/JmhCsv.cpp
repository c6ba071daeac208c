// What JMH writes with -rf csv or -rf scsv.

#include "importers/Format.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

const ColumnKeys keys = {"benchmark", "mode", "score", "unit"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.requireTable(keys);
    const auto userParameter = [&](std::size_t column) -> std::optional<ColumnUse> {
        const std::string &title = table.header().title(column);
        if (!lowerCase(title).starts_with("param:"))
            return std::nullopt;
        return parameter(std::string(trimmed(std::string_view(title).substr(title.find(':') + 1))));
    };
    TableLayout layout = declaredLayout(table,
                                        {{"Benchmark", Use::Name},
                                         {"Mode", parameter()},
                                         {"Threads", parameter()},
                                         {"Samples", output()},
                                         {"Score", result("")},
                                         {"Score Error", Use::Spread},
                                         {"Unit", Use::Unit}},
                                        userParameter);
    layout.numbers = {table.column({"scoreerror"})};
    layout.adjust = [](const TableRow &, RowReading &reading) {
        // A colon in the name marks a secondary result: a profiler's number or a percentile.
        const bool isSecondary = contains(reading.family, ":");
        for (RowResult &score : reading.results) {
            if (isSecondary)
                score.use.better = Better::None;
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format jmhCsvFormat = {"jmh-csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
