#pragma once

#include "model/verdicts/Comparison.h"

#include <optional>
#include <span>
#include <string>

namespace benchtrail {

/// One series at two revisions that were measured in turns.
struct PairedRow
{
    SeriesKey key;
    std::string unit;
    Better better = Better::None;
    Kind kind = Kind::Noisy;
    std::optional<double> base;
    std::optional<double> head;
    /// The change, head / base - 1, and the interval that contains it with the probability
    /// `confidence`.
    std::optional<double> change;
    std::optional<double> low;
    std::optional<double> high;
    double confidence = 0;
    std::size_t rounds = 0;
    Verdict verdict = Verdict::Inconclusive;

    bool differs() const
    {
        return verdict == Verdict::Regression || verdict == Verdict::Improvement;
    }
};

inline constexpr double wantedConfidence = 0.99;

/// Fills in the values, the change and the verdict from rounds that each measured both sides.
/// The interval is the sign test's, for the median of the rounds' changes: it assumes no
/// distribution, so a disturbed round cannot mislead it. It reaches 99% at eight rounds.
/// `threshold` is the least relative change that counts.
void judgePairs(PairedRow &row, std::span<const double> base, std::span<const double> head,
                double threshold);

} // namespace benchtrail
