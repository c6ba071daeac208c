#include "model/store/PendingResults.h"

#include "model/results/Pooling.h"
#include "model/results/Run.h"
#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace benchtrail {

namespace {

RunAppearance loadAppearance(Database &database, RunId id)
{
    Query query = database.query(R"sql(
        SELECT file, machine, (SELECT value FROM run_tags WHERE run_id = ?1 AND key = ?2)
        FROM runs WHERE id = ?1)sql",
                                 id, tags::host);
    query.next();
    RunAppearance appearance;
    query.into(appearance.file, appearance.machine, appearance.host);
    return appearance;
}

void checkPooling(Database &database, const PendingResult &result,
                  std::set<std::pair<RunId, RunId>> &checkedPairs, Warnings &warnings)
{
    Query other = database.query(R"sql(
        SELECT run_id, samples, (SELECT benchmark FROM series WHERE id = ?1) FROM results
        WHERE series_id = ?1 AND commit_id = ?2 AND run_id != ?3 LIMIT 1)sql",
                                 result.series, result.commit, result.run);
    if (!other.next() || other.get<std::vector<double>>(1) == result.samples.values
        || !checkedPairs.emplace(other.get<RunId>(0), result.run).second)
        return;
    warnIfPoolingLooksWrong(loadAppearance(database, other.get<RunId>(0)),
                            loadAppearance(database, result.run), other.get<std::string>(2),
                            warnings);
}

} // namespace

bool PendingResults::hasValuesOf(SeriesId series) const
{
    return std::ranges::any_of(m_results, [&](const PendingResult &result) {
        return result.series == series && !result.samples.values.empty();
    });
}

std::vector<PendingResult *> PendingResults::sorted()
{
    std::vector<std::tuple<SeriesId, CommitId, RunId, PendingResult *>> keys;
    keys.reserve(m_results.size());
    for (PendingResult &result : m_results)
        keys.emplace_back(result.series, result.commit, result.run, &result);
    std::sort(keys.begin(), keys.end());

    std::vector<PendingResult *> results;
    results.reserve(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto &[series, commit, run, result] = keys[i];
        // A failure with no unit has joined a result of its own run.
        if (i > 0 && std::get<SeriesId>(keys[i - 1]) == series
            && std::get<RunId>(keys[i - 1]) == run)
            results.back()->samples.add(result->samples);
        else
            results.push_back(result);
    }
    return results;
}

void PendingResults::write(Database &database, Warnings &warnings)
{
    const std::vector<PendingResult *> results = sorted();
    database.insertRows("results", 11, results.size(),
                        [&](Query &query, int &index, std::size_t row) {
                            const PendingResult &result = *results[row];
                            const Samples &samples = result.samples;
                            const LastRetry retry = samples.lastRetry.value_or(LastRetry());
                            query.bindFrom(index, result.series, result.commit, result.run,
                                           samples.status, samples.values, result.tagSet,
                                           samples.failureCount, samples.lastRetry.has_value(),
                                           retry.value, retry.golden, retry.tolerance);
                        });
    writePoints(database, results, warnings);
    m_results.clear();
    m_emptyCommits.clear();
}

void PendingResults::writePoints(Database &database, const std::vector<PendingResult *> &results,
                                 Warnings &warnings)
{
    std::vector<std::pair<SeriesId, Point>> newPoints;
    std::vector<const PendingResult *> pooled;
    std::size_t added = 0;
    bool carriesGolden = false;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const PendingResult &result = *results[i];
        const Point point = result.samples.point(result.commit);
        bool isFirst = i == 0 || results[i - 1]->series != result.series
                       || results[i - 1]->commit != result.commit;
        if (isFirst && m_emptyCommits.contains(result.commit))
            newPoints.emplace_back(result.series, point);
        else if (isFirst)
            isFirst = addPoint(database, result.series, point);
        if (isFirst)
            ++added;
        else
            pooled.push_back(&result);
        if (isFirst && result.isExact && point.minimum != point.maximum)
            markNoisy(database, result.series);

        carriesGolden =
            carriesGolden || (result.samples.lastRetry && result.samples.lastRetry->golden);
        if (i + 1 == results.size() || results[i + 1]->series != result.series)
            database.execute("UPDATE series SET is_stale = 1, point_count = point_count + ?, "
                             "carries_golden = carries_golden OR ? WHERE id = ?",
                             std::exchange(added, 0), std::exchange(carriesGolden, false),
                             result.series);
    }
    addNewPoints(database, newPoints);

    std::set<std::pair<RunId, RunId>> checkedPairs;
    for (const PendingResult *result : pooled) {
        checkPooling(database, *result, checkedPairs, warnings);
        recomputePoint(database, result->series, result->commit);
    }
}

} // namespace benchtrail
