#include "importers/tables/LongTable.h"

#include "importers/ResultList.h"
#include "importers/tables/ColumnContents.h"
#include "importers/tables/ColumnTitles.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

struct LongColumns
{
    Column metric;
    Column better;
    Column status;
};

void checkStatus(const TableRow &row, Column column)
{
    if (const std::string_view word = row.text(column); !word.empty() && !parseStatus(word))
        row.fail(fmt::format("the status \"{}\" must be ok, failed or skipped", word));
}

/// Applies the row's "better" cell. For a rate, "lower" is ignored with a warning.
void setBetter(const TableRow &row, Column column, RowResult &result, const FileText &file,
               Warnings &warnings)
{
    result.use.better = parseBetter(row.text(column));
    if (!result.use.better)
        row.fail(
            fmt::format("\"better\" must be lower, higher or none, not \"{}\"", row.text(column)));
    const std::optional<Quantity> inCell = parseQuantity(result.cell);
    if (result.use.better == Better::Lower
        && (isRate(result.use.unit.base) || (inCell && isRate(inCell->unit)))) {
        result.use.better.reset();
        warnings.add("files that call a rate better lower",
                     file.name
                         + ": higher is better for a rate, whatever the file says. A rule in "
                           "benchtrail.toml can change that.");
    }
}

/// Unknown columns are ignored, unless they differ between rows that would otherwise be pooled.
std::vector<DoubtfulColumn> doubtsAbout(const InputTable &table, const TableLayout &layout)
{
    std::vector<DoubtfulColumn> doubts;
    const std::vector<ColumnContents> contents = layout.find(Use::Ignored)
                                                     ? contentsOf(table, rowsToRecognise)
                                                     : std::vector<ColumnContents>();
    for (std::size_t column = 0; column < contents.size(); ++column) {
        if (layout.columns[column].use != Use::Ignored)
            continue;
        const std::optional<ColumnUse> use = useByTitle(table.header(), column);
        const bool isText = contents[column].hasText && !contents[column].hasOnlyHashes;
        if (use ? use->use == Use::Parameter : isText)
            doubts.push_back({column, Use::Parameter});
        else if (use ? mayBeParameter(*use, table.header().title(column))
                     : contents[column].hasNumber)
            doubts.push_back({column, Use::Open});
    }
    return doubts;
}

} // namespace

bool isLongTable(const TableHeader &header)
{
    // Lists of settings have names and values too, but no units.
    return header.find({"value"})
           && (header.find({"benchmark"})
               || (header.find(benchmarkKeys) && header.find({"unit", "units", "metric"})));
}

std::vector<Run> readLongTable(const ResultFile &file, InputTable table, Warnings &warnings)
{
    const TableHeader &header = table.header();
    const Column name = table.column(benchmarkKeys);
    const Column value = table.column({"value"});
    const Column unit = table.column({"unit", "units"});
    const LongColumns columns{table.column({"metric"}), table.column({"better"}),
                              table.column({"status"})};
    for (const ColumnKeys keys : {commitKeys, dateKeys})
        table.column(keys); // refuses one that occurs twice
    TableLayout layout = declaredLayout(
        table,
        {{"value", uses::result("")},
         {"metric", Use::Unused},
         {"better", Use::Unused},
         {"status", Use::Status},
         {"machine", Use::Machine},
         {"branch", Use::Branch}},
        [&](std::size_t column) {
            const Use other = header.title(column).empty() ? Use::Unused : Use::Ignored;
            return column == name   ? ColumnUse{Use::Name}
                   : column == unit ? ColumnUse{Use::Unit}
                                    : placingUseOf(header, column).value_or(ColumnUse{other});
        });
    layout.hasRunForEachDate = true;
    layout.required = {columns.metric, value};
    layout.identity = {columns.metric};
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        checkStatus(row, columns.status);
        for (RowResult &result : reading.results) {
            if (result.column != value)
                continue;
            // "Latency" from a spreadsheet is the metric latency; other names keep their case.
            const std::string lower = lowerCase(row.text(columns.metric));
            result.use.name =
                metricRank(lower) != metricRank("") ? lower : std::string(row.text(columns.metric));
            if (result.use.unit.base.empty() && !header.units[*value].empty())
                result.use.unit = parseUnit(header.units[*value]);
            if (!row.text(columns.better).empty())
                setBetter(row, columns.better, result, file, warnings);
        }
    };
    settleDoubts(table, doubtsAbout(table, layout), file.columnSettings, layout);
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace benchtrail
