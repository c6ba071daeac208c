#pragma once

#include "model/kernels/Explanation.h"

namespace benchtrail {

/// Returns a few sentences on what changed in the kernels of up to `benchmarksNamed` benchmarks,
/// starting with those in which a kernel got worse. The text is safe as Markdown. It is empty if no
/// explanation has comparable sides.
std::string whyOf(std::vector<const Explanation *> explanations, std::size_t benchmarksNamed = 3);
std::string whyOf(std::span<const Explanation> explanations, std::size_t benchmarksNamed = 3);

} // namespace benchtrail
