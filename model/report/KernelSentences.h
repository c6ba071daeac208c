#pragma once

#include "model/kernels/Explanation.h"

namespace benchtrail {

// Describes kernel changes in sentences, as a compiler engineer would. Names are in code spans, so
// the text is safe as Markdown.

/// Returns at least one sentence, the most important first.
std::vector<std::string> sentencesOf(const Explanation &explanation);

} // namespace benchtrail
