// The job_summary.json of IREE's torch_models suite: tables with headers, by type of test.

#include "importers/Format.h"
#include "importers/formats/IreeRuns.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace benchtrail {
namespace {

struct Column
{
    const char *table;
    const char *header;
    const char *goldenHeader;
    const char *metric;
    const char *unit;
};

constexpr std::array<Column, 3> columns = {
    {{"benchmark", "Current Time (ms)", "Golden Time (ms)", metrics::latency, "ms"},
     {"compstat", "Current Dispatch Count", "Golden Dispatch Count", metrics::dispatches,
      units::count},
     {"compstat", "Current Binary Size (bytes)", "Golden Binary Size (bytes)", metrics::size,
      units::bytes}}};

std::optional<std::size_t> findHeader(const Json &table, std::string_view header)
{
    std::size_t index = 0;
    for (const Json cell : table.at("headers").items()) {
        if (lowerCase(trimmed(cell.text())) == lowerCase(header))
            return index;
        ++index;
    }
    return std::nullopt;
}

std::size_t indexOfHeader(const Json &table, std::string_view header)
{
    if (const std::optional<std::size_t> index = findHeader(table, header))
        return *index;
    table.at("headers").fail(
        fmt::format("the table \"{}\" has no column \"{}\"", table.key(), header));
}

/// FAILED also marks a value beyond its golden, so only a row with no number is a failure.
std::variant<double, Status> outcomeOf(const Json &value, const Json &status)
{
    if (const std::optional<double> number = numberInCell(value))
        return *number;
    return status.is(JsonType::String) && lowerCase(trimmed(status.text())) == "failed"
               ? Status::Failed
               : Status::Skipped;
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    return root && std::ranges::any_of(columns, [&](const Column &column) {
               const std::optional<Json> table = root->find(column.table);
               return table && table->find("headers");
           });
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    IreeRuns runs;
    for (const Column &column : columns) {
        const std::optional<Json> table = file.requireJson().find(column.table);
        if (!table)
            continue;
        const std::size_t width = table->at("headers").toVector().size();
        const std::size_t name = indexOfHeader(*table, "Name");
        const std::size_t value = indexOfHeader(*table, column.header);
        const std::size_t status = indexOfHeader(*table, "Status");
        const std::optional<std::size_t> golden = findHeader(*table, column.goldenHeader);
        // Before IREE added this column, the golden itself included the tolerance.
        const std::optional<std::size_t> factor = findHeader(*table, "Tolerance Factor");
        for (const Json row : table->at("rows").items()) {
            const std::vector<Json> cells = row.toVector();
            if (cells.size() != width)
                row.fail(fmt::format("this row has {}, and the table {}",
                                     counted(cells.size(), "cell"), counted(width, "header")));
            runs.add(cells[name].text(), column.metric, column.unit,
                     outcomeOf(cells[value], cells[status]),
                     golden ? numberInCell(cells[*golden]) : std::nullopt,
                     (factor ? numberInCell(cells[*factor]).value_or(1) : 1) - 1);
        }
    }
    return runs.take(ireeSuites::torchModels);
}

} // namespace

extern const Format ireeTorchModelsFormat = {"iree-torch-models", recognises, read};

} // namespace benchtrail
