#include "model/store/PointReader.h"

#include "model/store/derived/PointBlocks.h"
#include "model/store/sql/Schema.h"

#include <algorithm>
#include <limits>

namespace benchtrail {

PointReader::PointReader(Store &store, const Timeline &timeline)
    : PointReader(databaseOf(store), timeline)
{
}

PointReader::PointReader(Database &database, const Timeline &timeline)
    : m_database(database), m_timeline(timeline),
      m_lowestFrom(timeline.commits().size(), std::numeric_limits<std::int64_t>::max()),
      m_highestUpTo(timeline.commits().size(), -1)
{
    for (Query query = database.query("SELECT slot, commit_id FROM places ORDER BY slot");
         query.next();) {
        if (const std::optional<std::size_t> index = timeline.indexOf(query.get<CommitId>(1))) {
            m_slots.push_back({query.get<std::int64_t>(0), *index});
            m_lowestFrom[*index] = m_highestUpTo[*index] = m_slots.back().slot;
        }
    }
    const std::size_t count = m_lowestFrom.size();
    for (std::size_t i = 1; i < count; ++i) {
        m_highestUpTo[i] = std::max(m_highestUpTo[i], m_highestUpTo[i - 1]);
        m_lowestFrom[count - 1 - i] =
            std::min(m_lowestFrom[count - 1 - i], m_lowestFrom[count - i]);
    }
}

template <typename Function>
void PointReader::read(SeriesId series, std::size_t begin, std::size_t end,
                       const Function &function) const
{
    if (begin >= end)
        return;
    // Slots mostly increase along history, so few of the blocks in this range are read in vain.
    std::vector<SlottedPoint> points;
    readBlocks(m_database, series, m_lowestFrom[begin] / slotsInBlock,
               m_highestUpTo[end - 1] / slotsInBlock, points);
    std::vector<std::pair<std::size_t, const Point *>> placed;
    placed.reserve(points.size());
    auto next = m_slots.begin();
    for (const auto &[slot, point] : points) {
        if (next != m_slots.end() && next->slot != slot)
            next = std::ranges::lower_bound(next, m_slots.end(), slot, {}, &Slot::slot);
        if (next == m_slots.end() || next->slot != slot)
            continue;
        if (next->index >= begin && next->index < end)
            placed.emplace_back(next->index, &point);
        ++next;
    }
    if (!std::ranges::is_sorted(placed))
        std::ranges::sort(placed);
    const std::span<const Commit> commits = m_timeline.commits();
    for (const auto &[index, point] : placed)
        function(commits[index].id, *point);
}

std::vector<Point> PointReader::pointsOf(SeriesId series) const
{
    std::vector<Point> points;
    read(series, 0, m_timeline.commits().size(),
         [&](CommitId commit, const Point &point) { points.emplace_back(point).commit = commit; });
    return points;
}

Trend PointReader::trendOf(SeriesId series, std::size_t begin, std::size_t end) const
{
    Trend trend;
    read(series, begin, end, [&](CommitId commit, const Point &point) {
        if (point.ok()) {
            trend.commits.push_back(commit);
            trend.values.push_back(point.value);
        }
    });
    return trend;
}

} // namespace benchtrail
