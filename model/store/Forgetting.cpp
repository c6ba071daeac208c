#include "model/store/Forgetting.h"

#include "model/store/Sources.h"
#include "model/store/facts/ForgottenRuns.h"
#include "model/store/facts/KernelRows.h"
#include "model/store/facts/RunRows.h"

#include <set>

namespace benchtrail {

std::vector<StoredRun> findRuns(Store &store, const RunFilter &filter)
{
    std::set<std::optional<SourceId>> sources;
    for (const SourceState &state : loadSources(store)) {
        if (state.source.location == filter.location)
            sources.insert(state.id);
    }
    std::vector<StoredRun> runs;
    Query query = databaseOf(store).query(R"sql(
        SELECT runs.id, name, machine, runs.time, file, format, results_commit, source_id
        FROM runs JOIN commits ON commits.id = commit_id
        WHERE (?1 IS NULL OR commit_id = ?1) AND ?2 IN ('', machine) ORDER BY runs.id)sql",
                                          filter.commit, filter.machine);
    while (query.next()) {
        StoredRun run;
        std::optional<SourceId> source;
        query.into(run.id, run.commit, run.machine, run.time, run.origin.path, run.origin.format,
                   run.origin.resultsCommit, source);
        if (filter.location.empty() || sources.contains(source)
            || (run.origin.resultsCommit.empty()
                && (run.origin.path + '/').starts_with(filter.path + '/')))
            runs.push_back(std::move(run));
    }
    return runs;
}

void forgetRuns(Store &store, std::span<const StoredRun> runs)
{
    Database &database = databaseOf(store);
    Transaction transaction(database);
    StatedSeriesReader stated(database);
    for (const StoredRun &run : runs) {
        if (const std::optional<RunRow> row = loadRunRow(database, run.id)) {
            noteAsForgotten(database, stated, *row);
            removeRun(database, *row);
        }
    }
    removeUnusedKernels(database);
    transaction.commit();
}

} // namespace benchtrail
