#include "model/store/RunTable.h"

namespace benchtrail {

namespace {

Tags readTags(Query query)
{
    Tags tags;
    while (query.next())
        tags.emplace(query.get<std::string>(0), query.get<std::string>(1));
    return tags;
}

} // namespace

Tags loadRunTags(Database &database, RunId run)
{
    return readTags(database.query("SELECT key, value FROM run_tags WHERE run_id = ?", run));
}

Tags loadTagSet(Database &database, std::optional<std::int64_t> tagSet)
{
    return readTags(
        database.query("SELECT key, value FROM result_tags WHERE tag_set_id = ?", tagSet));
}

Coverage loadCoverage(Database &database)
{
    Coverage coverage;
    for (Query query = database.query("SELECT DISTINCT commit_id, machine FROM runs");
         query.next();)
        coverage[query.get<std::string>(1)].insert(query.get<CommitId>(0));
    return coverage;
}

std::vector<MachineSummary> loadMachines(Database &database)
{
    std::vector<MachineSummary> machines;
    Query query = database.query(R"sql(
        SELECT machine, count(*), sum(position IS NULL)
        FROM runs JOIN commits ON commits.id = commit_id GROUP BY machine ORDER BY machine)sql");
    while (query.next()) {
        MachineSummary &summary = machines.emplace_back();
        query.into(summary.machine, summary.runCount, summary.runsOffMain);
    }
    return machines;
}

} // namespace benchtrail
