#include "model/store/derived/StaleFindings.h"

#include "model/base/OrderedWork.h"
#include "model/statistics/Noise.h"
#include "model/store/PointReader.h"
#include "model/store/derived/Places.h"
#include "model/store/derived/SeriesRows.h"
#include "model/triage/Detection.h"

#include <algorithm>
#include <memory>

namespace benchtrail {
namespace {

constexpr std::size_t mostValuesUnderWay = 400'000;

/// Updates series against one state of the main line.
class FindingUpdater
{
public:
    FindingUpdater(Database &database, const Rules &rules)
        : m_database(database), m_rules(rules), m_timeline(loadTimeline(database)),
          m_points(database, m_timeline)
    {
    }

    /// Reads the series now and detects changes on another thread. The findings are stored by the
    /// time finish() returns.
    void update(const Series &series)
    {
        const std::optional<Checkpoint> resumed = checkpointOf(series);
        m_database.execute("DELETE FROM findings WHERE series_id = ? AND NOT (is_settled AND ?)",
                           series.id, resumed.has_value());
        if (!resumed)
            m_database.execute("DELETE FROM checkpoints WHERE series_id = ?", series.id);
        storeLatest(series.id);
        if (series.better == Better::None)
            return storeNoise(series.id, std::nullopt);

        const Checkpoint from = resumed.value_or(Checkpoint());
        const auto trend = std::make_shared<const Trend>(
            m_points.trendOf(series.id, from.windowStart, m_timeline.mainLine().size()));
        m_work.add([this, series, trend, from] {
            const Thresholds thresholds = m_rules.thresholdsFor(series);
            return OrderedWork::Outcome{
                [this, id = series.id, kind = series.kind, trend,
                 detection = detectChanges(trend->values, series, thresholds, from.overlap),
                 noise = series.kind == Kind::Exact ? 0 : noiseFromHistory(trend->values)] {
                    store(id, kind, *trend, detection);
                    storeNoise(id, noise);
                }};
        });
        // Reading is faster than detection. Limiting the backlog bounds memory, and how long a
        // cancellation has to wait.
        m_valuesUnderWay += trend->values.size();
        if (m_valuesUnderWay > mostValuesUnderWay)
            finish();
    }

    void finish()
    {
        m_work.finish();
        m_valuesUnderWay = 0;
    }

private:
    /// In the returned checkpoint, `windowStart` is an index of the main line, not of the series'
    /// values.
    std::optional<Checkpoint> checkpointOf(const Series &series)
    {
        Query query = m_database.query(
            "SELECT window_commit_id, overlap FROM checkpoints WHERE series_id = ? AND kind = ?",
            series.id, series.kind);
        if (!query.next())
            return std::nullopt;
        return Checkpoint{m_timeline.indexOf(query.get<CommitId>(0)).value(),
                          query.get<std::size_t>(1)};
    }

    void storeNoise(SeriesId series, std::optional<double> noise)
    {
        m_database.execute("UPDATE series SET is_stale = 0, noise = ? WHERE id = ?", noise, series);
    }

    void storeLatest(SeriesId series)
    {
        constexpr std::size_t looked = 12;
        const std::size_t end = m_timeline.mainLine().size();
        Trend trend = m_points.trendOf(series, end - std::min(end, 2 * looked), end);
        if (trend.values.size() < looked && end > 2 * looked)
            trend = m_points.trendOf(series, 0, end);
        std::size_t gap = 0;
        for (std::size_t i = trend.commits.size() - std::min(trend.commits.size(), looked);
             i + 1 < trend.commits.size(); ++i)
            gap = std::max(gap, m_timeline.indexOf(trend.commits[i + 1]).value()
                                    - m_timeline.indexOf(trend.commits[i]).value());
        const bool isEmpty = trend.values.empty();
        m_database.execute("UPDATE series SET latest_value = ?, latest_commit_id = ?, "
                           "longest_gap = ? WHERE id = ?",
                           isEmpty ? std::nullopt : std::optional(trend.values.back()),
                           isEmpty ? std::nullopt : std::optional(trend.commits.back()), gap,
                           series);
    }

    void store(SeriesId series, Kind kind, const Trend &trend, const Detection &detection)
    {
        for (std::size_t i = 0; i < detection.changes.size(); ++i) {
            const Change &change = detection.changes[i];
            m_database.execute("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", series,
                               trend.commits[change.index], trend.commits[change.previous],
                               change.type, change.before, change.after, change.noise,
                               change.provisional, i < detection.settledCount);
        }
        const Checkpoint &checkpoint = detection.checkpoint;
        if (checkpoint.valuesRead > 0) {
            m_database.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", series,
                               kind, trend.commits[checkpoint.windowStart], checkpoint.overlap,
                               trend.commits[checkpoint.valuesRead - 1]);
        }
    }

    Database &m_database;
    const Rules &m_rules;
    Timeline m_timeline;
    PointReader m_points;
    std::size_t m_valuesUnderWay = 0;
    OrderedWork m_work;
};

} // namespace

bool deriveFindings(Database &database, const Rules &rules, Batch &batch)
{
    const std::vector<Series> stale = loadStaleSeries(database, rules);
    if (stale.empty())
        return true;
    FindingUpdater updater(database, rules);
    std::size_t next = 0;
    for (; next < stale.size() && (next == 0 || !batch.isOver()); ++next) {
        batch.advance("Finding changes", stale.size() - next);
        updater.update(stale[next]);
    }
    updater.finish();
    return next == stale.size();
}

} // namespace benchtrail
