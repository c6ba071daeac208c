#include "model/store/Forgetting.h"

#include "model/store/FindingCache.h"

#include <map>
#include <optional>
#include <set>
#include <span>

namespace benchtrail {
namespace {

void removeResults(Database &database)
{
    std::map<SeriesId, std::set<CommitId>> points;
    for (Query query = database.query(R"sql(
            SELECT coalesce(alias_of, id), commit_id FROM series CROSS JOIN results ON series_id = id
            WHERE commit_id IN (SELECT commit_id FROM doomed) AND run_id IN (SELECT run_id FROM doomed))sql");
         query.next();)
        points[query.get<SeriesId>(0)].insert(query.get<CommitId>(1));
    database.execute("DELETE FROM results WHERE run_id IN (SELECT run_id FROM doomed)");
    for (const auto &[series, commits] : points) {
        for (const CommitId commit : commits)
            recomputePoint(database, series, commit);
        recountPoints(database, series);
    }
}

} // namespace

std::vector<StoredRun> findRuns(Database &database, const RunFilter &filter)
{
    std::vector<StoredRun> runs;
    Query query = database.query(R"sql(
        SELECT runs.id, name, machine, runs.time, file, format, results_commit
        FROM runs JOIN commits ON commits.id = commit_id
        WHERE (?1 IS NULL OR commit_id = ?1) AND ?2 IN ('', machine)
          AND (?3 = '' OR source_id IN (SELECT id FROM sources WHERE location = ?3)
               OR results_commit = '' AND substr(file || '/', 1, length(?4) + 1) = ?4 || '/')
        ORDER BY runs.id)sql",
                                 filter.commit, filter.machine, filter.location, filter.path);
    while (query.next()) {
        StoredRun &run = runs.emplace_back();
        query.into(run.id, run.commit, run.machine, run.time, run.origin.path, run.origin.format,
                   run.origin.resultsCommit);
    }
    return runs;
}

void forgetRuns(Database &database, std::span<const StoredRun> runs)
{
    database.executeScript("CREATE TEMP TABLE doomed (run_id INTEGER PRIMARY KEY, commit_id)");
    for (const StoredRun &run : runs)
        database.execute("INSERT INTO doomed SELECT id, commit_id FROM runs WHERE id = ?", run.id);
    removeResults(database);
    discardFindings(database);
    // A series that is left empty goes too, so that a wrong unit or direction does not linger.
    database.executeScript(R"sql(
        INSERT INTO forgotten_runs
            SELECT fingerprint, iif(is_placed_by_date, NULL, commit_id), source_id FROM runs
            WHERE id IN (SELECT run_id FROM doomed);
        DELETE FROM runs WHERE id IN (SELECT run_id FROM doomed);
        UPDATE commits SET position = NULL WHERE id NOT IN (SELECT commit_id FROM runs);
        DELETE FROM series WHERE NOT EXISTS (SELECT 1 FROM results WHERE series_id = series.id)
            AND id NOT IN (SELECT alias_of FROM series WHERE alias_of IS NOT NULL);
        DROP TABLE doomed)sql");
}

bool wasForgotten(Database &database, const Run &run)
{
    for (const auto &commit : database.column<std::optional<std::string>>(
             "SELECT name FROM forgotten_runs LEFT JOIN commits ON id = commit_id WHERE "
             "fingerprint = ?",
             run.fingerprint)) {
        const std::string &name = run.commit.name;
        if (commit.value_or("") == name || (commit && abbreviates(name, *commit))
            || (run.isCommitInferred && run.time))
            return true;
    }
    return false;
}

bool recallRunsOf(Database &database, SourceId source)
{
    return database.execute("DELETE FROM forgotten_runs WHERE source_id = ?", source) > 0;
}

void stopFollowingLocation(Database &database, const std::string &location)
{
    database.execute("UPDATE sources SET is_followed = 0 WHERE location = ?", location);
}

} // namespace benchtrail
