// Flat JSON objects, one a line or in a list, whose keys are the columns of a plain or a wide CSV.

#include "importers/Format.h"
#include "importers/tables/LongTable.h"
#include "importers/tables/WideTable.h"
#include "model/base/Error.h"
#include "model/base/Text.h"

#include <optional>

namespace benchtrail {
namespace {

bool isWide(const ResultFile &file, const InputTable &table)
{
    return wideShapeOf(table, file.columnSettings) != WideShape::None;
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    if (!root || root->is(JsonType::String))
        return false;
    try {
        const InputTable table(file, *root);
        // A single object with a date and a number is more often metadata than a run.
        const bool isNamedLikeLines =
            lowerCase(file.path).ends_with(".jsonl") || lowerCase(file.path).ends_with(".ndjson");
        return isLongTable(table.header())
               || ((root->is(JsonType::Array) || isNamedLikeLines) && isWide(file, table));
    } catch (const InputError &) {
        return false; // not all its items are objects
    }
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    InputTable table(file, file.requireJson());
    if (isLongTable(table.header()))
        return readLongTable(file, std::move(table), warnings);
    if (!isWide(file, table))
        file.fail(
            0,
            R"(its objects have neither "benchmark" and "value", nor a commit or a date beside numbers)");
    return readWideTable(file, std::move(table), warnings);
}

} // namespace

extern const Format jsonLinesFormat = {"json-lines", recognises, read, FormatKind::Table};

} // namespace benchtrail
