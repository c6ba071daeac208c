#pragma once

#include "model/verdicts/BandedPair.h"

#include <span>

namespace benchtrail {

/// Sets the band of each pair that has enough history. The bands are wide enough that at most the
/// fraction `budget` of unchanged heads shows a regression in any pair.
void takeBandsFromHistory(std::span<BandedPair> subjects, double budget);

} // namespace benchtrail
