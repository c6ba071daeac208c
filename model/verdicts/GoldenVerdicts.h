#pragma once

#include "model/config/Rules.h"
#include "model/results/Golden.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Judges a measurement against its golden in the golden files or, failing that, against the golden
/// recorded in its result file. Returns nothing if it has neither.
std::optional<Row> judgeAgainstGolden(const Series &series, const Samples &samples,
                                      const Goldens &goldens);

/// Returns a row for each golden of the suites and machines that the head ran. `known` lists the
/// stored series, to tell a golden that was not run from one that matches no series at all.
Comparison compareWithGoldens(const Snapshot &head, const Goldens &goldens, const Rules &rules,
                              std::span<const Series> known);

/// Marks a regression as inconclusive, with `note`, if its golden changed between the base and the
/// head to the value that the head measured.
void quietMovedGoldens(Comparison &comparison, const Goldens &ofBase, const Goldens &ofHead,
                       RowNote note);

/// Returns the name for a new golden of a series that has none. It starts with the series' suite if
/// another suite has a golden of the same name, which must not be replaced.
SeriesKey nameOfNewGolden(const Series &series, const Goldens &goldens);

} // namespace benchtrail
