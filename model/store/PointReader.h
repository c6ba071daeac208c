#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/results/Trend.h"
#include "model/store/Store.h"

#include <vector>

namespace benchtrail {

/// Reads the points of many series, at the commits of a timeline. That must outlive it.
class PointReader
{
public:
    PointReader(Store &store, const Timeline &timeline);
    PointReader(Database &database, const Timeline &timeline);

    /// In the order of the timeline: the main line, then the points off it.
    std::vector<Point> pointsOf(SeriesId series) const;
    /// The stretch is from one index of the main line up to, and without, another. Only the blocks
    /// that can hold it are read.
    Trend trendOf(SeriesId series, std::size_t begin, std::size_t end) const;

private:
    /// Calls it with the commit and the point of each, in the order of the timeline.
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
    /// For each index, the lowest slot from there on, and the highest up to there.
    std::vector<std::int64_t> m_lowestFrom;
    std::vector<std::int64_t> m_highestUpTo;
};

} // namespace benchtrail
