#include "model/store/facts/RunRows.h"

#include "model/store/facts/Dirty.h"
#include "model/store/facts/Packing.h"
#include "model/store/facts/TagSets.h"

namespace benchtrail {

RunRow readRunRow(const Query &query)
{
    RunRow row;
    RunOrigin &origin = row.origin;
    query.into(row.id, row.fingerprint, row.commit, row.machine, row.statedTime, row.branch,
               row.pullRequest, row.tagSet, row.seriesList, row.mayGrow, row.isAddition, row.file,
               origin.resultsCommit, origin.fileStamp, origin.source, origin.flagsDigest,
               origin.formatDigest, row.format, row.isFormerReading);
    return row;
}

std::vector<RunRow> readRunRows(Query query)
{
    std::vector<RunRow> rows;
    while (query.next())
        rows.push_back(readRunRow(query));
    return rows;
}

std::optional<RunRow> loadRunRow(Database &database, RunId run)
{
    static const std::string sql = selectRunRows + "WHERE id = ?";
    std::vector<RunRow> rows = readRunRows(database.query(sql, run));
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
}

std::vector<Result> loadResults(Database &database, StatedSeriesReader &stated, RunId run,
                                WithTags withTags)
{
    std::vector<Result> results;
    Query query = database.query(
        "SELECT series_list_id, packed FROM runs JOIN run_results ON run_id = id WHERE id = ?",
        run);
    if (!query.next())
        database.failAsDamaged("the results of a run are missing");
    Unpacker packed(database, query.get<Blob>(1).bytes);
    for (const StatedSeriesId id : loadSeriesList(database, query.get<SeriesListId>(0))) {
        const StatedSeries &series = stated.at(id);
        Result &result = results.emplace_back(Result{series.key.benchmark, series.key.metric,
                                                     series.unit, series.better, series.kind});
        result.family = series.family;
        result.nameFit = series.nameFit;
        const std::optional<TagSetId> tagSet = packed.readResult(result.samples);
        if (withTags == WithTags::Yes)
            result.tags = loadTagSet(database, tagSet);
    }
    return results;
}

void removeRun(Database &database, const RunRow &run)
{
    markDirty(database, run.commit, run.seriesList);
    database.execute("DELETE FROM runs WHERE id = ?", run.id);
}

} // namespace benchtrail
