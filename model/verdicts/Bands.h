#pragma once

#include "model/config/Rules.h"
#include "model/verdicts/Comparison.h"

#include <optional>
#include <span>
#include <vector>

namespace benchtrail {

/// A noisy series with a value on both sides. Its `series` has the rules applied.
struct NoisyPair
{
    const Series *series = nullptr;
    /// The base may have no samples, and only a bound that stands for them.
    double baseValue = 0;
    const Measurement *base = nullptr;
    const Measurement *head = nullptr;
};

/// What the head of such a pair must leave, on the side to which it moved. All in the series' unit.
struct Band
{
    BandSource source = BandSource::None;
    /// Where the band is measured from: the base, or its neighbours on the main line if it was
    /// luckier than they.
    double level = 0;
    double ofOneRun = 0;
    double ofTwoRuns = 0;
    /// Closer than this, a move is too common to be worth a rerun.
    double usual = 0;
    /// The noise is less than the least change that counts, so that decides.
    bool isAtFloor = false;
};

/// The value that at least half of the head's runs, and both of two, went as far as.
double confirmedValue(const Measurement &head, bool isUpwards);

/// One for each pair. The series of a machine share its false-alarm budget, so they go together.
std::vector<Band> bandsOf(std::span<const NoisyPair> pairs, const Rules &rules);

} // namespace benchtrail
