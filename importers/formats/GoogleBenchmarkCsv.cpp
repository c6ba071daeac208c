// What Google Benchmark prints with --benchmark_format=csv.

#include "importers/Format.h"
#include "importers/formats/GoogleBenchmarkRows.h"

namespace benchtrail {
namespace {

const ColumnKeys keys = {"name", "iterations", "realtime", "cputime", "timeunit"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    return readGoogleBenchmarkTable(file, file.requireTable(keys), warnings);
}

} // namespace

extern const Format googleBenchmarkCsvFormat = {"google-benchmark-csv", recognises, read,
                                                FormatKind::Table};

} // namespace benchtrail
