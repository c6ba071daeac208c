#pragma once

#include "importers/tables/TableReader.h"

#include <set>

namespace benchtrail {

// What the JSON, the CSV and the console output of Google Benchmark share.

/// What a row can stand for, best first. A benchmark takes only its best kind of row.
enum class RowStatistic { Measurement, Median, Mean, Other };

/// Whether a key of the context, in lower case, names the commit that was built.
bool isCommitKey(std::string_view key);

RowStatistic statisticNamed(std::string_view name);

/// Takes the suffix of an aggregate off the name. A measurement may have such a suffix too, so the
/// names of the other rows decide, unless the row is known to be an aggregate.
RowStatistic takeStatisticSuffix(std::string_view &benchmark,
                                 const std::set<std::string_view> &names, bool isAggregate);

ColumnUse useOfCounter(std::string_view key);

/// Reads a table with the columns of the CSV. The banner, if there is one, lies before its header.
std::vector<Run> readGoogleBenchmarkTable(const ResultFile &file, InputTable table,
                                          Warnings &warnings);

} // namespace benchtrail
