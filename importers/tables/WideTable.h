#pragma once

#include "importers/tables/TableReader.h"

namespace benchtrail {

// A wide table is a table of no known format, with several result columns side by side.

enum class WideShape {
    /// The table has no results.
    None,
    /// Each row is a benchmark, and each column a metric.
    Named,
    /// Each row is a commit or a date, and each column a benchmark.
    History,
    /// Rows have parameters but no name, so the benchmark is named after the file.
    Sweep,
    /// A sweep with a column for each implementation, as Triton's perf_report writes it.
    Lines
};

/// Guesses the table's shape from its first rows.
WideShape wideShapeOf(const InputTable &table, const ColumnSettings &settings);

/// Returns the file's first header whose table has one of these shapes, or null.
const TableHeader *findWideHeader(const ResultFile &file, std::initializer_list<WideShape> shapes);

/// Guesses the role of each column, and reads the table. Throws InputError if a role is unclear.
std::vector<Run> readWideTable(const ResultFile &file, InputTable table, Warnings &warnings);

} // namespace benchtrail
