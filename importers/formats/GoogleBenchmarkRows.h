#pragma once

#include "importers/tables/TableReader.h"

#include <set>

namespace benchtrail {

// Code that the readers of Google Benchmark's JSON, CSV and console output share.

/// What a row's value is, in order of preference. Each benchmark uses only its rows of the most
/// preferred kind.
enum class RowStatistic { Measurement, Median, Mean, Other };

/// Whether a key of the context, in lower case, names the commit that was built.
bool isCommitKey(std::string_view key);

RowStatistic statisticNamed(std::string_view name);

/// Removes an aggregate's suffix, such as _mean, from `benchmark`, and returns the statistic. A
/// plain measurement may have such a suffix too, so unless `isAggregate` is set, `names` (those of
/// all the rows) decide.
RowStatistic takeStatisticSuffix(std::string_view &benchmark,
                                 const std::set<std::string_view> &names, bool isAggregate);

ColumnUse useOfCounter(std::string_view key);

/// Reads a table that has the columns of the CSV output, and any banner before its header.
std::vector<Run> readGoogleBenchmarkTable(const ResultFile &file, InputTable table,
                                          Warnings &warnings);

} // namespace benchtrail
