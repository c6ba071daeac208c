// A spreadsheet of results, as CSV or TSV: a row for each commit or benchmark, and results side by
// side.

#include "importers/Format.h"
#include "importers/tables/WideTable.h"

namespace benchtrail {
namespace {

const TableHeader *findHeader(const ResultFile &file)
{
    return findWideHeader(file, {WideShape::Named, WideShape::History});
}

bool recognises(const ResultFile &file)
{
    return findHeader(file) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const TableHeader *header = findHeader(file);
    if (!header)
        file.fail(
            0, "there is no header with a commit, a date or a benchmark, above columns of numbers");
    return readWideTable(file, {file, *header}, warnings);
}

} // namespace

extern const Format wideCsvFormat = {"wide-csv", recognises, read, FormatKind::Table};

} // namespace benchtrail
