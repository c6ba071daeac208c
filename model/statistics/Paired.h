#pragma once

#include "model/answers/Collection.h"

#include <span>

namespace benchtrail {

inline constexpr double wantedConfidence = 0.99;

/// Fills in the values, the change and the verdict from rounds that each measured both sides.
/// The interval is the sign test's, for the median of the rounds' changes: it assumes no
/// distribution, so a disturbed round cannot mislead it. It reaches 99% at eight rounds.
/// `threshold` is the least relative change that counts.
void judgePairs(PairedRow &row, std::span<const double> base, std::span<const double> head,
                double threshold);

} // namespace benchtrail
