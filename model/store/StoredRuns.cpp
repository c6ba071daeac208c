#include "model/store/StoredRuns.h"

#include "model/results/Commit.h"
#include "model/results/Point.h"
#include "model/store/Commits.h"
#include "model/store/RunTable.h"

#include <cstdint>
#include <optional>

namespace benchtrail {

namespace {

void loadResults(Database &database, RunId id, CommitId commit, Run &run)
{
    Query query = database.query(R"sql(
        SELECT benchmark, metric, unit, better, kind, status, samples, failure_count, has_retries,
            retry_value, golden, golden_tolerance, tag_set_id, target
        FROM series CROSS JOIN results ON series_id = series.id AND commit_id = ? AND run_id = ?
        WHERE machine = ? ORDER BY benchmark, metric, unit)sql",
                                 commit, id, run.machine);
    while (query.next()) {
        Result &result = run.results.emplace_back();
        bool hasRetries = false;
        LastRetry retry;
        std::optional<std::int64_t> tagSet;
        query.into(result.benchmark, result.metric, result.unit, result.better, result.kind,
                   result.samples.status, result.samples.values, result.samples.failureCount,
                   hasRetries, retry.value, retry.golden, retry.tolerance, tagSet, run.target);
        if (hasRetries)
            result.samples.lastRetry = retry;
        if (tagSet)
            result.tags = loadTagSet(database, tagSet);
    }
}

void loadBaselines(Database &database, RunId id, Run &run)
{
    Query query =
        database.query("SELECT benchmark, metric, unit, better, kind, status, samples, label, "
                       "commit_name, tag_set_id FROM job_baselines WHERE run_id = ? ORDER BY label",
                       id);
    while (query.next()) {
        if (run.baselines.empty() || run.baselines.back().label != query.get<std::string>(7))
            run.baselines.push_back(
                {query.get<std::string>(7), query.get<std::string>(8),
                 loadTagSet(database, query.get<std::optional<std::int64_t>>(9))});
        Result &result = run.baselines.back().results.emplace_back();
        query.into(result.benchmark, result.metric, result.unit, result.better, result.kind,
                   result.samples.status, result.samples.values);
    }
}

} // namespace

std::vector<RunName> loadRunNames(Database &database)
{
    constexpr std::size_t shortestHash = 6;
    std::vector<RunName> names;
    Query query =
        database.query("SELECT runs.id, machine, fingerprint, iif(is_placed_by_date, '', name) "
                       "FROM runs JOIN commits ON commits.id = commit_id ORDER BY runs.id");
    while (query.next()) {
        const auto commit = query.get<std::string>(3);
        names.push_back(
            {query.get<RunId>(0),
             digestOf(query.get<std::string>(2)
                      + (looksLikeHash(commit) ? commit.substr(0, shortestHash) : commit)),
             query.get<std::string>(1)});
    }
    return names;
}

Run loadRun(Database &database, RunId id)
{
    Run run{.tags = loadRunTags(database, id)};
    CommitId commit{};
    bool isPlacedByDate = false;
    Query query =
        database.query("SELECT commit_id, is_placed_by_date, fingerprint, machine, stated_time, "
                       "time, branch, pull_request, file, format FROM runs WHERE id = ?",
                       id);
    query.next();
    query.into(commit, isPlacedByDate, run.fingerprint, run.machine, run.time, run.fileTime,
               run.branch, run.pullRequest, run.origin.path, run.origin.format);
    if (!isPlacedByDate)
        run.commit = loadCommit(database, commit);
    loadResults(database, id, commit, run);
    loadBaselines(database, id, run);
    return run;
}

} // namespace benchtrail
