// A spreadsheet of results, as CSV or TSV: a row a commit, and a column a benchmark.

#include "importers/Format.h"
#include "importers/formats/WideTable.h"

#include <algorithm>

namespace benchtrail {
namespace {

const TableHeader *findHeader(const ResultFile &file)
{
    const auto found = std::ranges::find_if(file.headers(), [&](const TableHeader &header) {
        return isWideTable({file, header});
    });
    return found == file.headers().end() ? nullptr : &*found;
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
    return readWideTable({file, *header}, warnings);
}

} // namespace

extern const Format wideCsvFormat = {"wide-csv", recognises, read};

} // namespace benchtrail
