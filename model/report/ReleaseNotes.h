#pragma once

#include "model/verdicts/Comparison.h"

#include <string>
#include <vector>

namespace benchtrail {

/// Returns the release notes for a comparison of two releases: what got faster or slower, and at
/// which commits. They are blocks of Markdown, the heading first, whose tables fit in `bytes`.
std::vector<std::string> releaseNotes(const Report &report, std::size_t bytes);

} // namespace benchtrail
