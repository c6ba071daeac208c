#pragma once

#include "model/report/MarkdownText.h"
#include "model/report/comment/ModelLines.h"

#include <span>

namespace benchtrail {

/// Returns a table with a row for each model and machine, and latency, dispatches and size side by
/// side.
std::string commentTable(std::span<const ModelLine> lines, const Baseline &baseline,
                         MarkdownBudget &budget);

/// Makes text that contains a row's values safe as Markdown. An unknown unit is imported text, so
/// the text then becomes a code span.
std::string withSafeUnits(const std::string &text, const Row &row);

} // namespace benchtrail
