#pragma once

#include "model/config/Rules.h"
#include "model/verdicts/Comparison.h"

#include <optional>
#include <span>
#include <vector>

namespace benchtrail {

/// A noisy series that has a value on both sides. The config's rules have been applied to `series`.
struct NoisyPair
{
    const Series *series = nullptr;
    /// The base's value. If the base has no samples, this is the known upper bound that stands in
    /// for them.
    double baseValue = 0;
    const Measurement *base = nullptr;
    const Measurement *head = nullptr;
};

/// The noise band of a NoisyPair: how far the head must move, in the direction that it did move, to
/// count as changed. All values are in the series' unit.
struct Band
{
    BandSource source = BandSource::None;
    /// The value that the band is measured from. It is the base or, if the base was an outlier away
    /// from the head, the level of its neighbours on the main line.
    double level = 0;
    /// The band's width for a head that was measured once, and for one that was rerun.
    double ofOneRun = 0;
    double ofTwoRuns = 0;
    /// A move smaller than this is too common to be worth a rerun.
    double usual = 0;
    /// True when the noise is below the smallest change that counts, so that this floor sets the
    /// width.
    bool isAtFloor = false;
};

/// Returns the value that at least half of the head's runs reached in the given direction. Of two
/// runs, both must have reached it.
double confirmedValue(const Measurement &head, bool isUpwards);

/// Returns one band for each pair, in order. The bands are computed together because the series of
/// a machine share one false-alarm budget.
std::vector<Band> bandsOf(std::span<const NoisyPair> pairs, const Rules &rules);

} // namespace benchtrail
