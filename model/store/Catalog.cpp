#include "model/store/Catalog.h"

#include "model/results/Run.h"
#include "model/store/derived/Places.h"
#include "model/store/derived/SeriesRows.h"

#include <algorithm>

namespace benchtrail {

Catalog loadCatalog(Store &store, const Rules &rules, std::string_view glob)
{
    Database &database = databaseOf(store);
    const Transaction reading(database, Transaction::Mode::Read);
    Catalog catalog{loadTimeline(database), loadSeries(database, rules, glob)};
    for (Query query = database.query("SELECT DISTINCT commit_id, machine FROM runs");
         query.next();) {
        if (const auto commit = query.get<CommitId>(0); catalog.timeline.indexOf(commit))
            catalog.coverage[query.get<std::string>(1)].insert(commit);
    }
    // Another process may have changed runs since the last refresh, or be half-way through one.
    std::erase_if(catalog.series, [&](const Series &series) {
        return !catalog.coverage.contains(series.key.machine);
    });
    for (Series &series : catalog.series) {
        if (series.latestCommit && !catalog.timeline.indexOf(*series.latestCommit)) {
            series.latestCommit.reset();
            series.latestValue.reset();
        }
    }
    return catalog;
}

void completeForBrowsing(Store &store, Catalog &catalog)
{
    Database &database = databaseOf(store);
    catalog.uncheckedRuns =
        database
            .value<std::size_t>("SELECT count(*) FROM runs CROSS JOIN tags USING (tag_set_id) "
                                "WHERE key = ?",
                                tags::skippedChecks)
            .value_or(0);
    catalog.branches = database.column<std::string>(
        "SELECT refs.name FROM refs JOIN commits ON commits.name = commit_name "
        "JOIN places ON commit_id = id WHERE NOT is_tag");
    catalog.models = groupIntoModels(catalog.series);
    std::vector<std::string> names(catalog.models.size());
    std::ranges::transform(catalog.models, names.begin(), &Model::benchmark);
    catalog.names = DistinctNames(std::move(names));
}

Timeline loadTimeline(Store &store)
{
    const Store::Reading reading(store);
    return loadTimeline(databaseOf(store));
}

Better statedDirectionOf(Store &store, SeriesId series)
{
    return databaseOf(store)
        .value<Better>("SELECT better FROM series WHERE id = ?", series)
        .value_or(Better::None);
}

} // namespace benchtrail
