// benchtrail's own CSV: a row a sample, with the columns that `export` writes, in any order.

#include "importers/Format.h"
#include "importers/tables/LongTable.h"

#include <algorithm>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    return std::ranges::any_of(file.headers(), isLongTable);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const auto header = std::ranges::find_if(file.headers(), isLongTable);
    if (header == file.headers().end())
        file.fail(0, R"(there is no header with the columns "benchmark" and "value")");
    return readLongTable(file, {file, *header}, warnings);
}

} // namespace

extern const Format plainCsvFormat = {"csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
