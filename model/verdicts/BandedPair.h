#pragma once

#include "model/statistics/Noise.h"
#include "model/verdicts/Bands.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

/// A pair while its band is worked out.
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
    /// Only a base that ends its history can be held against its neighbours.
    bool isOnMain() const { return !history().values.empty() && history().values.back() == base; }
    /// The least relative change that counts.
    double floor() const
    {
        if (!thresholds.isSet())
            return narrowestBand;
        return std::max(thresholds.relative.value_or(0),
                        base == 0 ? 0 : thresholds.absolute.value_or(0) / std::abs(base));
    }
};

} // namespace benchtrail
