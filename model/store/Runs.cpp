#include "model/store/Runs.h"

#include "model/store/Commits.h"
#include "model/store/facts/KernelRows.h"
#include "model/store/facts/RunRows.h"
#include "model/store/facts/TagSets.h"

#include <fmt/core.h>

#include <algorithm>

namespace benchtrail {
namespace {

std::vector<JobBaseline> loadBaselines(Database &database, RunId id)
{
    std::vector<JobBaseline> baselines;
    Query query =
        database.query("SELECT benchmark, metric, unit, better, kind, status, samples, label, "
                       "commit_name, tag_set_id FROM job_baselines WHERE run_id = ? ORDER BY label",
                       id);
    while (query.next()) {
        if (baselines.empty() || baselines.back().label != query.get<std::string>(7))
            baselines.push_back({query.get<std::string>(7), query.get<std::string>(8),
                                 loadTagSet(database, query.get<std::optional<TagSetId>>(9))});
        Result &result = baselines.back().results.emplace_back();
        query.into(result.benchmark, result.metric, result.unit, result.better, result.kind,
                   result.samples.status, result.samples.values);
    }
    return baselines;
}

} // namespace

std::vector<RunName> loadRunNames(Store &store)
{
    constexpr std::size_t shortestHash = 6;
    std::vector<RunName> names;
    // The name changes when a run reverts a correction or gains kernels, so that the run is
    // published again.
    Query query = databaseOf(store).query(R"sql(
        SELECT runs.id, machine, fingerprint || iif(EXISTS (SELECT 1 FROM corrections WHERE run_id = runs.id
                   AND fingerprint = runs.fingerprint), ' again', '')
               || coalesce((SELECT group_concat(part, ' ') FROM (SELECT benchmark || digest AS part
                   FROM run_kernels JOIN kernel_sets ON kernel_sets.id = kernel_set_id
                   WHERE run_id = runs.id ORDER BY part)), ''),
               iif(is_placed_by_date, '', name)
        FROM runs JOIN commits ON commits.id = commit_id ORDER BY runs.id)sql");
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

Run loadRun(Store &store, RunId id)
{
    Database &database = databaseOf(store);
    const Transaction reading(database, Transaction::Mode::Read);
    Query query = database.query(
        "SELECT commit_id, is_placed_by_date, series_list_id, fingerprint, machine, stated_time, "
        "time, branch, pull_request, file, format, is_former_reading FROM runs WHERE id = ?",
        id);
    if (!query.next())
        throw MachineError("A run was forgotten while it was being read. Try again.");
    Run run{.tags = loadRunTags(store, id)};
    CommitId commit{};
    bool isPlacedByDate = false;
    SeriesListId list{};
    query.into(commit, isPlacedByDate, list, run.fingerprint, run.machine, run.time, run.fileTime,
               run.branch, run.pullRequest, run.origin.path, run.origin.format,
               run.isFormerReading);
    if (!isPlacedByDate)
        run.commit = loadCommit(store, commit);
    StatedSeriesReader stated(database);
    for (const StatedSeriesId member : loadSeriesList(database, list)) {
        run.target = std::max(run.target, stated.at(member).target);
        run.variant = stated.at(member).variant;
    }
    run.results = loadResults(database, stated, id, WithTags::Yes);
    std::ranges::sort(run.results, {}, [](const Result &result) {
        return std::tie(result.benchmark, result.metric, result.unit);
    });
    run.baselines = loadBaselines(database, id);
    run.kernels = loadAttachedKernels(database, id);
    run.replaces =
        database.column<std::string>("SELECT fingerprint FROM corrections WHERE run_id = ?", id);
    return run;
}

Tags loadRunTags(Store &store, RunId run)
{
    Database &database = databaseOf(store);
    return loadTagSet(database,
                      database.value<TagSetId>("SELECT tag_set_id FROM runs WHERE id = ?", run));
}

std::vector<std::string> loadTagValues(Store &store, CommitId commit, const std::string &machine,
                                       const std::string &key)
{
    return databaseOf(store).column<std::string>(
        "SELECT DISTINCT value FROM runs CROSS JOIN tags USING (tag_set_id) "
        "WHERE commit_id = ? AND machine = ? AND key = ?",
        commit, machine, key);
}

RunId lastRunId(Store &store)
{
    return databaseOf(store).value<RunId>("SELECT max(id) FROM runs").value_or(RunId{});
}

void warnOfContradictedPins(Store &store, RunId after, Warnings &warnings)
{
    Query query = databaseOf(store).query(R"sql(
        SELECT file, name FROM run_pins JOIN runs ON runs.id = run_id
        JOIN commits ON commits.id = commit_id WHERE run_id > ? AND contradicts_commit)sql",
                                          after);
    while (query.next()) {
        warnings.add("runs that contradict their pin",
                     fmt::format("{}: it was built with another pin than {} has in the source. It "
                                 "is kept, but is never a baseline; rebuild and measure again.",
                                 query.get<std::string>(0), shortName(query.get<std::string>(1))));
    }
}

} // namespace benchtrail
