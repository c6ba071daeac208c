#pragma once

#include "model/verdicts/Comparison.h"

#include <string>

namespace benchtrail {

/// Returns the first line of the PR comment: the worst news in bold, followed by anything that
/// qualifies it.
std::string headlineOf(const Report &report);

} // namespace benchtrail
