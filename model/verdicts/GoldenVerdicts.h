#pragma once

#include "model/config/Rules.h"
#include "model/results/Golden.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// A measurement against its golden in the files, else against the one that its own row carried.
/// Nothing if it has neither.
std::optional<Row> judgeAgainstGolden(const Series &series, const Samples &samples,
                                      const Goldens &goldens);

/// A row for each golden of the suites and machines that the head ran. `known` are the series that
/// exist apart from the head's.
Comparison compareWithGoldens(const Snapshot &head, const Goldens &goldens, const Rules &rules,
                              std::span<const Series> known);

/// Calls a regression inconclusive where its golden has since been set to what the head measured.
void quietMovedGoldens(Comparison &comparison, const Goldens &ofBase, const Goldens &ofHead,
                       RowNote note);

/// The name under which a series with no golden would get one. It begins with the series' suite if
/// another suite has such a golden, which the new one must not replace.
SeriesKey nameOfNewGolden(const Series &series, const Goldens &goldens);

} // namespace benchtrail
