#include "model/store/PointCache.h"

#include <algorithm>
#include <tuple>

namespace benchtrail {

std::optional<PooledResults> loadPooledResults(Database &database, SeriesId series, CommitId commit)
{
    struct Stored
    {
        PooledResults result;
        std::string pins;
    };
    std::vector<Stored> all;
    Query query = database.query(R"sql(
        SELECT run_id, tag_set_id, contradicts_pin, pins, status, samples, failure_count,
               has_retries, retry_value, golden, golden_tolerance
        FROM (SELECT ?1 AS member UNION ALL SELECT id FROM series WHERE alias_of = ?1)
        CROSS JOIN results ON series_id = member AND results.commit_id = ?2
        CROSS JOIN runs ON runs.id = run_id)sql",
                                 series, commit);
    while (query.next()) {
        auto &[result, pins] = all.emplace_back();
        bool hasRetries = false;
        LastRetry retry;
        query.into(result.run, result.tagSet, result.contradictsPin, pins, result.samples.status,
                   result.samples.values, result.samples.failureCount, hasRetries, retry.value,
                   retry.golden, retry.tolerance);
        if (hasRetries)
            result.samples.lastRetry = retry;
    }
    if (all.empty())
        return std::nullopt;

    const Stored &chosen = *std::ranges::max_element(all, {}, [](const Stored &one) {
        return std::tuple(!one.result.contradictsPin, !one.pins.empty(), one.result.run);
    });
    PooledResults pooled{{}, chosen.result.run, chosen.result.tagSet, chosen.result.contradictsPin};
    for (const Stored &one : all) {
        if (one.result.contradictsPin == pooled.contradictsPin
            && (one.pins.empty() || one.pins == chosen.pins)) {
            pooled.samples.add(one.result.samples);
            pooled.runs.push_back(one.result.run);
        }
    }
    return pooled;
}

std::optional<Samples> loadSamples(Database &database, SeriesId series, CommitId commit)
{
    std::optional<PooledResults> pooled = loadPooledResults(database, series, commit);
    return pooled ? std::optional(std::move(pooled->samples)) : std::nullopt;
}

void recountPoints(Database &database, SeriesId series)
{
    database.execute("UPDATE series SET is_stale = 1, point_count = (SELECT count(*) FROM "
                     "cached_points WHERE series_id = ?1) WHERE id = ?1",
                     series);
}

namespace {

/// Calls it with the columns of the point's row.
template <typename Function>
auto withColumns(SeriesId series, const Point &point, const Function &function)
{
    const bool varies = point.minimum != point.maximum;
    const auto when = [](bool condition, double value) {
        return condition ? std::optional(value) : std::nullopt;
    };
    return function(series, point.commit, point.status, when(point.ok(), point.value),
                    when(varies, point.minimum), when(varies, point.maximum), point.sampleCount);
}

} // namespace

bool addPoint(Database &database, SeriesId series, const Point &point)
{
    return withColumns(series, point, [&](const auto &...columns) {
        return database.execute("INSERT OR IGNORE INTO cached_points VALUES (?, ?, ?, ?, ?, ?, ?)",
                                columns...)
               > 0;
    });
}

void addNewPoints(Database &database, std::span<const std::pair<SeriesId, Point>> points)
{
    database.insertRows(
        "cached_points", 7, points.size(), [&](Query &query, int &index, std::size_t row) {
            withColumns(points[row].first, points[row].second,
                        [&](const auto &...columns) { query.bindFrom(index, columns...); });
        });
}

void recomputePoint(Database &database, SeriesId series, CommitId commit)
{
    database.execute("DELETE FROM cached_points WHERE series_id = ? AND commit_id = ?", series,
                     commit);
    const std::optional<Samples> samples = loadSamples(database, series, commit);
    if (!samples)
        return;
    const Point point = samples->point(commit);
    addPoint(database, series, point);
    if (point.minimum != point.maximum)
        markNoisy(database, series);
}

void markNoisy(Database &database, SeriesId series)
{
    if (database.execute("UPDATE series SET kind = ?2 WHERE id = ?1 AND kind != ?2", series,
                         Kind::Noisy)
        > 0)
        database.execute("DELETE FROM checkpoints WHERE series_id = ?", series);
}

std::vector<Point> loadPoints(Database &database, SeriesId series, const Timeline &timeline)
{
    std::vector<std::pair<std::size_t, Point>> placed;
    Query query = database.query(R"sql(
        SELECT commit_id, status, value, coalesce(minimum, value), coalesce(maximum, value), sample_count
        FROM cached_points WHERE series_id = ?)sql",
                                 series);
    while (query.next()) {
        Point point;
        query.into(point.commit, point.status, point.value, point.minimum, point.maximum,
                   point.sampleCount);
        if (const auto index = timeline.indexOf(point.commit))
            placed.emplace_back(*index, point);
    }
    std::ranges::sort(placed, {}, &std::pair<std::size_t, Point>::first);
    std::vector<Point> points;
    points.reserve(placed.size());
    for (const auto &[index, point] : placed)
        points.push_back(point);
    return points;
}

TrendReader::TrendReader(Database &database, const Timeline &timeline)
    : m_database(database), m_timeline(timeline)
{
    for (const Commit &commit : timeline.mainLine())
        m_lowestIdFrom.push_back(commit.id);
    m_highestIdUpTo = m_lowestIdFrom;
    const std::size_t count = m_lowestIdFrom.size();
    for (std::size_t i = 1; i < count; ++i) {
        m_highestIdUpTo[i] = std::max(m_highestIdUpTo[i], m_highestIdUpTo[i - 1]);
        m_lowestIdFrom[count - 1 - i] =
            std::min(m_lowestIdFrom[count - 1 - i], m_lowestIdFrom[count - i]);
    }
}

Trend TrendReader::read(SeriesId series, std::size_t begin, std::size_t end) const
{
    Trend trend;
    if (begin >= end)
        return trend;
    // Points are keyed by commit id, which mostly grows with history, so this range is tight.
    Query query = m_database.query(R"sql(
        SELECT commit_id, value FROM cached_points
        WHERE series_id = ? AND commit_id BETWEEN ? AND ? AND value IS NOT NULL)sql",
                                   series, m_lowestIdFrom[begin], m_highestIdUpTo[end - 1]);
    std::vector<std::pair<std::size_t, double>> placed;
    while (query.next()) {
        const std::size_t index = m_timeline.indexOf(query.get<CommitId>(0)).value_or(end);
        if (index >= begin && index < end)
            placed.emplace_back(index, query.get<double>(1));
    }
    if (!std::ranges::is_sorted(placed))
        std::ranges::sort(placed);
    for (const auto &[index, value] : placed) {
        trend.commits.push_back(m_timeline.commits()[index].id);
        trend.values.push_back(value);
    }
    return trend;
}

} // namespace benchtrail
