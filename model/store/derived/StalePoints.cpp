#include "model/store/derived/StalePoints.h"

#include "model/base/OrderedWork.h"
#include "model/store/derived/CommitResults.h"
#include "model/store/derived/PointBlocks.h"
#include "model/store/sql/Schema.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <memory>

namespace benchtrail {
namespace {

constexpr std::size_t mostResultsInUpdate = 200'000;
constexpr std::size_t mostUpdatesUnderWay = 2;

/// The new points at some slots of one block.
class BlockUpdate
{
public:
    BlockUpdate(Database &database, std::int64_t block) : m_database(database), m_block(block) {}

    bool takes(std::int64_t slot) const
    {
        return slot / slotsInBlock == m_block && m_resultCount < mostResultsInUpdate;
    }

    /// Loads the runs at a slot. If the slot no longer has a commit, its points will be removed.
    void add(std::int64_t slot, std::optional<CommitId> commit, Membership &membership)
    {
        m_slots.set(offsetOf(slot));
        if (!commit)
            return;
        m_runsBySlot[slot] = loadRunsAt(m_database, membership, *commit);
        for (const PackedRun &run : m_runsBySlot[slot])
            m_resultCount += run.series.size();
    }

    /// Pools the loaded runs into points. It makes no queries, so it may run on another thread.
    void pool()
    {
        for (auto &entry : m_runsBySlot) {
            const std::int64_t slot = entry.first;
            // Series arrive in id order, so the next map entry is usually the right one, which
            // saves a lookup.
            auto next = m_points.begin();
            CommitResults(m_database, std::move(entry.second))
                .forEachSeries([&](SeriesId series, const PooledResults &pooled) {
                    if (next == m_points.end() || next->first != series)
                        next = m_points.try_emplace(next, series);
                    (next++)->second.push_back({slot, pooled.samples.point()});
                });
        }
    }

    void store()
    {
        for (const SeriesId series : m_database.column<SeriesId>(
                 "SELECT id FROM point_blocks CROSS JOIN series ON id = series_id "
                 "WHERE block = ? AND is_stale",
                 m_block))
            m_points.try_emplace(series);
        for (const auto &[series, points] : m_points)
            merge(series, points);
    }

private:
    static std::size_t offsetOf(std::int64_t slot)
    {
        return static_cast<std::size_t>(slot % slotsInBlock);
    }

    void merge(SeriesId series, std::span<const SlottedPoint> fresh)
    {
        m_kept.clear();
        readBlocks(m_database, series, m_block, m_block, m_kept);
        const bool varied = anyVaries(m_kept);
        const auto dropped = static_cast<std::ptrdiff_t>(std::erase_if(
            m_kept, [&](const SlottedPoint &old) { return m_slots.test(offsetOf(old.slot)); }));
        if (dropped == 0 && fresh.empty())
            return;
        m_merged.clear();
        std::ranges::merge(m_kept, fresh, std::back_inserter(m_merged), {}, &SlottedPoint::slot,
                           &SlottedPoint::slot);
        writeBlock(m_database, series, m_block, m_merged);
        const bool varies = anyVaries(m_merged);
        m_database.execute("UPDATE OR FAIL series SET point_count = point_count + ?, "
                           "varies = varies OR ? WHERE id = ?",
                           std::ssize(fresh) - dropped, varies, series);
        if (varied && !varies)
            m_database.execute("UPDATE series SET varies = EXISTS (SELECT 1 FROM point_blocks "
                               "WHERE series_id = ?1 AND length(ranges) > 0) WHERE id = ?1",
                               series);
    }

    Database &m_database;
    std::int64_t m_block;
    std::bitset<slotsInBlock> m_slots;
    std::map<std::int64_t, std::vector<PackedRun>> m_runsBySlot;
    std::size_t m_resultCount = 0;
    std::map<SeriesId, std::vector<SlottedPoint>> m_points;
    std::vector<SlottedPoint> m_kept;
    std::vector<SlottedPoint> m_merged;
};

} // namespace

bool derivePoints(Database &database, Batch &batch)
{
    std::vector<std::pair<std::int64_t, std::optional<CommitId>>> slots;
    for (Query query = database.query(
             "SELECT slot, commit_id FROM stale_slots LEFT JOIN places USING (slot) ORDER BY slot");
         query.next();)
        slots.emplace_back(query.get<std::int64_t>(0), query.get<std::optional<CommitId>>(1));
    if (slots.empty())
        return true;

    Membership membership(database,
                          database.query("SELECT stated_series_id, id FROM series JOIN members ON "
                                         "series_id = id WHERE is_stale"));
    OrderedWork work;
    std::size_t next = 0;
    while (next < slots.size() && (next == 0 || !batch.isOver())) {
        const auto update =
            std::make_shared<BlockUpdate>(database, slots[next].first / slotsInBlock);
        for (; next < slots.size() && update->takes(slots[next].first); ++next) {
            batch.advance("Pooling samples", slots.size() - next);
            update->add(slots[next].first, slots[next].second, membership);
        }
        work.add([update] {
            update->pool();
            return OrderedWork::Outcome{[update] { update->store(); }};
        });
        work.deliverAllBut(mostUpdatesUnderWay);
    }
    work.finish();
    database.execute("DELETE FROM stale_slots WHERE slot <= ?", slots[next - 1].first);
    return next == slots.size();
}

} // namespace benchtrail
