#include "model/store/FindingCache.h"

#include "model/base/OrderedWork.h"
#include "model/statistics/Noise.h"
#include "model/store/Aliases.h"
#include "model/store/Commits.h"
#include "model/store/PinTable.h"
#include "model/store/PointCache.h"
#include "model/store/Positions.h"
#include "model/store/Schema.h"
#include "model/store/SeriesTable.h"
#include "model/triage/Detection.h"
#include "model/triage/Recovery.h"
#include "model/verdicts/Verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

namespace benchtrail {
namespace {

constexpr auto batchDuration = std::chrono::milliseconds(1000);
constexpr std::size_t mostValuesUnderWay = 200'000;

/// Updates series against one state of the main line.
class FindingUpdater
{
public:
    FindingUpdater(Database &database, const Rules &rules)
        : m_database(database), m_rules(rules), m_timeline(loadTimeline(database)),
          m_trends(database, m_timeline), m_firstStale(m_timeline.mainLine().size())
    {
        for (const CommitId commit :
             database.column<CommitId>("SELECT commit_id FROM stale_commits"))
            m_firstStale =
                std::min(m_firstStale, m_timeline.indexOf(commit).value_or(m_firstStale));
    }

    /// Reads the series at once, detects on another thread, and stores by finish() at the latest.
    void update(const Series &series)
    {
        const std::optional<Checkpoint> resumed = usableCheckpoint(series.id);
        m_database.execute(
            "DELETE FROM cached_findings WHERE series_id = ? AND NOT (is_settled AND ?)", series.id,
            resumed.has_value());
        if (!resumed)
            m_database.execute("DELETE FROM checkpoints WHERE series_id = ?", series.id);
        storeLatest(series.id);
        if (series.better == Better::None)
            return storeNoise(series.id, std::nullopt, std::nullopt);

        const Checkpoint from = resumed.value_or(Checkpoint());
        const auto trend = std::make_shared<const Trend>(
            m_trends.read(series.id, from.windowStart, m_timeline.mainLine().size()));
        m_work.add([this, series, trend, from] {
            const Thresholds thresholds = m_rules.thresholdsFor(series);
            return OrderedWork::Outcome{
                [this, id = series.id, trend,
                 detection = detectChanges(trend->values, series, thresholds, from.overlap),
                 noise = series.kind == Kind::Exact ? 0 : noiseFromHistory(trend->values),
                 smallest = smallestChangeOf(series, trend->values, thresholds)] {
                    store(id, *trend, detection);
                    storeNoise(id, noise, smallest);
                }};
        });
        // Reading outruns detection, and must neither pile up nor keep a stop waiting.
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
    /// With its start as an index of the main line. It is of no use once a value before it changed.
    std::optional<Checkpoint> usableCheckpoint(SeriesId series)
    {
        Query query = m_database.query("SELECT window_commit_id, overlap, last_read_commit_id FROM "
                                       "checkpoints WHERE series_id = ?",
                                       series);
        if (!query.next()
            || m_timeline.indexOf(query.get<CommitId>(2)).value_or(m_firstStale) >= m_firstStale)
            return std::nullopt;
        return Checkpoint{m_timeline.indexOf(query.get<CommitId>(0)).value(),
                          query.get<std::size_t>(1)};
    }

    void storeNoise(SeriesId series, std::optional<double> noise,
                    std::optional<double> smallestChange)
    {
        m_database.execute(
            "UPDATE series SET is_stale = 0, noise = ?, smallest_change = ? WHERE id = ?", noise,
            smallestChange, series);
    }

    void storeLatest(SeriesId series)
    {
        constexpr std::size_t looked = 12;
        const std::size_t end = m_timeline.mainLine().size();
        Trend trend = m_trends.read(series, end - std::min(end, 2 * looked), end);
        if (trend.values.size() < looked && end > 2 * looked)
            trend = m_trends.read(series, 0, end);
        std::size_t gap = 0;
        for (std::size_t i = trend.commits.size() - std::min(trend.commits.size(), looked);
             i + 1 < trend.commits.size(); ++i)
            gap = std::max(gap, m_timeline.indexOf(trend.commits[i + 1]).value()
                                    - m_timeline.indexOf(trend.commits[i]).value());
        m_database.execute(
            "UPDATE series SET latest_value = ?, latest_commit_id = ?, longest_gap = ? WHERE id = "
            "?",
            trend.values.empty() ? std::nullopt : std::optional(trend.values.back()),
            trend.values.empty() ? std::nullopt : std::optional(trend.commits.back()), gap, series);
    }

    void store(SeriesId series, const Trend &trend, const Detection &detection)
    {
        for (std::size_t i = 0; i < detection.changes.size(); ++i) {
            const Change &change = detection.changes[i];
            m_database.execute("INSERT INTO cached_findings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                               series, trend.commits[change.index], trend.commits[change.previous],
                               change.type, change.before, change.after, change.provisional,
                               i < detection.settledCount);
        }
        const Checkpoint &checkpoint = detection.checkpoint;
        if (checkpoint.valuesRead > 0) {
            m_database.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", series,
                               trend.commits[checkpoint.windowStart], checkpoint.overlap,
                               trend.commits[checkpoint.valuesRead - 1]);
        }
    }

    Database &m_database;
    const Rules &m_rules;
    Timeline m_timeline;
    TrendReader m_trends;
    std::size_t m_firstStale = 0;
    std::size_t m_valuesUnderWay = 0;
    OrderedWork m_work;
};

std::size_t staleSeriesCount(Database &database)
{
    return database.value<std::size_t>("SELECT count(*) FROM series WHERE is_stale").value_or(0);
}

} // namespace

void refreshFindings(Database &database, const Rules &rules, Progress &progress)
{
    const std::string key = fmt::format("{}\n{}", detectorVersion, rules.cacheKey());
    const auto hasOtherKey = [&] {
        return readSetting<std::string>(database, settings::findingsKey) != key;
    };
    bool isStale =
        hasOtherKey() || staleSeriesCount(database) > 0
        || database.value<bool>(
            "SELECT 1 FROM stale_commits UNION ALL SELECT 1 FROM runs WHERE pins IS NULL");

    std::size_t done = 0;
    for (bool isFirstBatch = true; isStale; isFirstBatch = false) {
        Transaction batch(database);
        const bool haveRulesChanged = isFirstBatch && hasOtherKey();
        if (haveRulesChanged) {
            discardFindings(database);
            writeSetting(database, settings::findingsKey, key);
        } else if (hasOtherKey()) {
            throw MachineError("Another benchtrail is using this database with other rules. Try "
                               "again when it is done.");
        }
        // Another process may have added runs between two batches.
        checkRunPins(database, rules, haveRulesChanged);
        applyAliases(database, rules);
        updatePositions(database);
        FindingUpdater updater(database, rules);
        const std::vector<Series> stale = loadStaleSeries(database, rules);
        const std::size_t total = done + stale.size();
        const auto deadline = std::chrono::steady_clock::now() + batchDuration;
        for (const Series &series : stale) {
            progress.advance("Finding changes", done++, total);
            updater.update(series);
            if (std::chrono::steady_clock::now() > deadline)
                break;
        }
        updater.finish();
        isStale = done < total;
        if (!isStale)
            database.execute("DELETE FROM stale_commits");
        batch.commit();
        if (isStale)
            letOthersWrite();
    }
}

void discardFindings(Database &database)
{
    database.executeScript(
        "DELETE FROM cached_findings; DELETE FROM checkpoints; UPDATE series SET is_stale = 1");
}

std::vector<Finding> findingsOf(const Series &series, const Trend &trend, const Timeline &timeline,
                                const Rules &rules)
{
    if (series.better == Better::None)
        return {};
    std::vector<Finding> findings;
    for (const Change &change :
         detectChanges(trend.values, series, rules.thresholdsFor(series)).changes) {
        findings.push_back({series.id, series.key, series.unit, change.type,
                            directionOf(change.before, change.after, series.better),
                            trend.commits[change.previous], trend.commits[change.index],
                            change.before, change.after, change.provisional});
    }
    return joinDriftsAndMarkRecoveries(std::move(findings), timeline);
}

std::vector<Finding> detectFindings(Database &database, std::span<const Series> series,
                                    const Timeline &timeline, const Rules &rules,
                                    Progress &progress)
{
    const TrendReader trends(database, timeline);
    std::vector<Finding> all;
    for (const Series &one : series) {
        progress.advance("Finding changes", static_cast<std::size_t>(&one - series.data()),
                         series.size());

        std::ranges::move(
            findingsOf(one, trends.read(one.id, 0, timeline.mainLine().size()), timeline, rules),
            std::back_inserter(all));
    }
    return all;
}

std::vector<Finding> loadFindings(Database &database, std::span<const Series> series,
                                  const Timeline &timeline)
{
    std::vector<Finding> all;
    for (const Series &one : series) {
        std::vector<Finding> findings;
        Query query = database.query(R"sql(
            SELECT type, previous_commit_id, commit_id, before, after, is_provisional
            FROM cached_findings WHERE series_id = ?)sql",
                                     one.id);
        while (query.next()) {
            Finding finding{one.id, one.key, one.unit};
            query.into(finding.type, finding.previousCommit, finding.commit, finding.before,
                       finding.after, finding.provisional);
            finding.direction = directionOf(finding.before, finding.after, one.better);
            findings.push_back(std::move(finding));
        }
        std::ranges::sort(findings, {},
                          [&](const Finding &finding) { return timeline.indexOf(finding.commit); });
        std::ranges::move(joinDriftsAndMarkRecoveries(std::move(findings), timeline),
                          std::back_inserter(all));
    }
    return all;
}

} // namespace benchtrail
