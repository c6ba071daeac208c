// Any table whose rows have parameters and results, but no name: M,N,K,time_ms.

#include "importers/Format.h"
#include "importers/tables/WideTable.h"

namespace benchtrail {
namespace {

const TableHeader *findHeader(const ResultFile &file)
{
    return findWideHeader(file, {WideShape::Sweep});
}

bool recognises(const ResultFile &file)
{
    return findHeader(file) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const TableHeader *header = findHeader(file);
    if (!header)
        file.fail(0, "there is no header with a result whose title has a unit, such as time_ms");
    return readWideTable(file, {file, *header}, warnings);
}

} // namespace

extern const Format sweepCsvFormat = {"sweep-csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
