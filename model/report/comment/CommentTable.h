#pragma once

#include "model/report/MarkdownText.h"
#include "model/report/comment/ModelLines.h"

#include <span>

namespace benchtrail {

/// A line for each model and machine, with latency, dispatches and size side by side.
std::string commentTable(std::span<const ModelLine> lines, const Baseline &baseline,
                         MarkdownBudget &budget);

/// A text that holds a row's values. An unknown unit is imported text, so it becomes a code span.
std::string withSafeUnits(const std::string &text, const Row &row);

} // namespace benchtrail
