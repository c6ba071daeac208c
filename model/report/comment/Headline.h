#pragma once

#include "model/verdicts/Comparison.h"

#include <string>

namespace benchtrail {

/// The first line of the comment: the worst news in bold, and then whatever would change the
/// reader's mind about it.
std::string headlineOf(const Report &report);

} // namespace benchtrail
