#include "model/store/Tallies.h"

#include "model/store/sql/Settings.h"

namespace benchtrail {

std::vector<MachineSummary> loadMachines(Store &store)
{
    std::vector<MachineSummary> machines;
    Query query = databaseOf(store).query(R"sql(
        SELECT machine, count(*), sum(position IS NULL)
        FROM runs JOIN places USING (commit_id) GROUP BY machine ORDER BY machine)sql");
    while (query.next()) {
        MachineSummary &summary = machines.emplace_back();
        query.into(summary.machine, summary.runCount, summary.runsOffMain);
    }
    return machines;
}

Order loadOrder(Store &store)
{
    return readSetting<Order>(databaseOf(store), settings::order).value_or(Order::File);
}

Tallies loadTallies(Store &store)
{
    Database &database = databaseOf(store);
    const auto tally = [&](const char *sql) {
        std::vector<Tally> all;
        for (Query query = database.query(sql); query.next();)
            all.push_back({query.get<std::string>(0), query.get<std::size_t>(1)});
        return all;
    };
    return {tally("SELECT format, count(*) FROM runs GROUP BY 1"),
            tally("SELECT machine, count(*) FROM runs GROUP BY 1"),
            tally("SELECT name, count(*) FROM runs JOIN places USING (commit_id) JOIN commits ON "
                  "commits.id = commit_id GROUP BY name ORDER BY position DESC"),
            tally("SELECT benchmark, count(*) FROM series GROUP BY 1"),
            database.value<std::string>("SELECT file FROM runs ORDER BY id").value_or("")};
}

StoreStamp stampOf(Store &store)
{
    Database &database = databaseOf(store);
    const Transaction reading(database, Transaction::Mode::Read);
    // Pending dirty rows count as the refresh that will process them, so the stamp does not change
    // again when that refresh runs.
    return {database
                .value<std::string>(
                    "SELECT format('%d %d %d', count(*), max(id), ? + EXISTS (SELECT 1 FROM "
                    "dirty)) FROM runs",
                    readSetting<std::int64_t>(database, settings::refreshCount).value_or(0))
                .value_or(""),
            database.value<std::size_t>("SELECT count(*) FROM decisions").value_or(0)};
}

} // namespace benchtrail
