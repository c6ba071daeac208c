#pragma once

#include "model/statistics/Noise.h"
#include "model/verdicts/Bands.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

/// The working state of a noisy pair while its noise band is computed.
struct BandedPair
{
    NoisyPair pair;
    Thresholds thresholds;
    double base = 0;
    double head = 0;
    Band band;

    const History &history() const { return pair.base->history; }
    bool isUpwards() const
    {
        return head == base ? pair.series->better != Better::Higher : head > base;
    }
    /// Whether the base is the last point of its history. Only then can it be compared with the
    /// points before it.
    bool isOnMain() const { return !history().values.empty() && history().values.back() == base; }
    /// The smallest relative change that counts, however low the noise is.
    double floor() const
    {
        if (!thresholds.isSet())
            return narrowestBand;
        return std::max(thresholds.relative.value_or(0),
                        base == 0 ? 0 : thresholds.absolute.value_or(0) / std::abs(base));
    }
};

} // namespace benchtrail
