#pragma once

#include "importers/tables/TableReader.h"

namespace benchtrail {

// A table of no known format, with its results side by side.

enum class WideShape {
    /// It has no results.
    None,
    /// A row a benchmark, and a column a metric.
    Named,
    /// A row a commit or a date, and a column a benchmark.
    History,
    /// A row has only parameters, and the file's name is that of the benchmark.
    Sweep,
    /// A sweep with a column for each implementation, as Triton's perf_report writes it.
    Lines
};

/// Judges by the first rows.
WideShape wideShapeOf(const InputTable &table, const ColumnSettings &settings);

/// The first of the file's headers under which it has one of these shapes, or null.
const TableHeader *findWideHeader(const ResultFile &file, std::initializer_list<WideShape> shapes);

/// It is read only where its columns are clear.
std::vector<Run> readWideTable(const ResultFile &file, InputTable table, Warnings &warnings);

} // namespace benchtrail
