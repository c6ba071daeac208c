#pragma once

#include "model/verdicts/BandedPair.h"

#include <span>

namespace benchtrail {

/// Gives a band to each pair with enough history, so that of unchanged heads no more than the share
/// `budget` has a regression in any of them.
void takeBandsFromHistory(std::span<BandedPair> subjects, double budget);

} // namespace benchtrail
