#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/results/Trend.h"
#include "model/store/Store.h"

#include <vector>

namespace benchtrail {

/// Reads the points of series at the commits of a timeline. The timeline must outlive the reader.
class PointReader
{
public:
    PointReader(Store &store, const Timeline &timeline);
    PointReader(Database &database, const Timeline &timeline);

    /// In the order of the timeline: the main line, then the points off it.
    std::vector<Point> pointsOf(SeriesId series) const;
    /// Returns the ok points at main-line indices [begin, end). Only the blocks that can hold them
    /// are read.
    Trend trendOf(SeriesId series, std::size_t begin, std::size_t end) const;

private:
    /// Calls `function` with the commit and the point at each index in [begin, end) that has a
    /// point, in timeline order.
    template <typename Function>
    void read(SeriesId series, std::size_t begin, std::size_t end, const Function &function) const;

    struct Slot
    {
        std::int64_t slot = 0;
        std::size_t index = 0;
    };

    Database &m_database;
    const Timeline &m_timeline;
    /// In the order of slots.
    std::vector<Slot> m_slots;
    /// For each timeline index, the lowest slot at or after it, and the highest slot at or before
    /// it. They bound the blocks that a range of indices needs.
    std::vector<std::int64_t> m_lowestFrom;
    std::vector<std::int64_t> m_highestUpTo;
};

} // namespace benchtrail
