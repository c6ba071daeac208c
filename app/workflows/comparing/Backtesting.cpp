#include "app/workflows/comparing/Backtesting.h"

#include "model/store/Catalog.h"
#include "model/store/SnapshotReader.h"

#include <vector>

namespace benchtrail {
namespace {

/// Loads enough history of each series to judge its points in the last `commitCount` commits.
std::vector<PastOfSeries> loadPasts(Store &store, const Catalog &catalog, const Rules &rules,
                                    std::size_t commitCount)
{
    const Store::Reading reading(store);
    SnapshotReader reader(store, catalog, rules);
    const std::size_t end = catalog.timeline.mainLine().size();
    std::vector<PastOfSeries> pasts;
    for (const Series &series : catalog.series) {
        if (series.better == Better::None || !series.latestCommit)
            continue;
        History history = historyOf(reader.recent(series, end, commitCount), catalog.timeline);
        pasts.push_back({&series, std::move(history)});
    }
    return pasts;
}

} // namespace

Backtest runBacktest(Store &store, const Rules &rules, std::string_view glob,
                     std::size_t commitCount, Progress &progress)
{
    const Catalog catalog = loadCatalog(store, rules, glob);
    return backtest(loadPasts(store, catalog, rules, commitCount + pointsOfHindsight), rules,
                    commitCount, progress);
}

SmallestChanges loadSmallestChanges(Store &store, const Rules &rules)
{
    const Catalog catalog = loadCatalog(store, rules);
    return smallestChangesOf(loadPasts(store, catalog, rules, 0), rules);
}

} // namespace benchtrail
