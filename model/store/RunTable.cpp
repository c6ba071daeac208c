#include "model/store/RunTable.h"

namespace benchtrail {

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
