// The CSV of Triton's perf_report: the parameters, and then a column for each line of its plot.

#include "importers/Format.h"
#include "importers/tables/WideTable.h"

namespace benchtrail {
namespace {

const TableHeader *findHeader(const ResultFile &file)
{
    return findWideHeader(file, {WideShape::Lines});
}

bool recognises(const ResultFile &file)
{
    return findHeader(file) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const TableHeader *header = findHeader(file);
    if (!header)
        file.fail(0,
                  "there is no header with parameters and then a column for each implementation, "
                  "above numbers with decimals");
    return readWideTable(file, {file, *header}, warnings);
}

} // namespace

extern const Format tritonPerfReportFormat = {"triton-perf-report", recognises, read,
                                              FormatKind::Table};

} // namespace benchtrail
