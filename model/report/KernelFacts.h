#pragma once

#include "model/kernels/Explanation.h"

namespace benchtrail {

// The formatting of a kernel's facts that the terminal, the window and Markdown share.

/// Returns an empty string for an unknown value. Bytes are not rounded, since a few bytes can lower
/// the occupancy.
std::string formatFact(Fact fact, std::optional<double> value);
/// Formats a difference with its sign.
std::string formatDifference(Fact fact, double difference);
/// Formats a fact as "0 → 272 B" if it changed, and otherwise as its single value.
std::string formatFactChange(const KernelChange &change, Fact fact);
bool hasChanged(const KernelChange &change, Fact fact);

/// Returns the kernel's name for a table: IREE's full dispatch name, or a C++ name without its
/// parameters.
std::string listedKernelName(const Kernel &kernel);
/// Names up to `most` of the most important reasons, as in "more scratch, occupancy".
std::string formatReasons(std::span<const Reason> reasons, std::size_t most = 2);
/// Names what limits the occupancy, such as "registers". Empty if the occupancy is at the
/// hardware's maximum.
std::string_view formatLimit(OccupancyLimit limit);

/// Returns the facts that have a column in kernel tables, in column order.
std::span<const Fact> listedFacts();

} // namespace benchtrail
