#include "model/store/Catalog.h"

#include "model/analysis/Noise.h"
#include "model/store/Commits.h"
#include "model/store/PointCache.h"
#include "model/store/RunTable.h"
#include "model/store/SeriesTable.h"

namespace benchtrail {
namespace {

/// The index of the main line from which a machine has enough runs for a noise estimate.
std::size_t historyBegin(const Timeline &timeline, const std::set<CommitId> &measured,
                         std::size_t end)
{
    std::size_t begin = end;
    for (std::size_t found = 0; begin > 0 && found < noiseHistory;)
        found += measured.count(timeline.commits()[--begin].id);
    return begin;
}

} // namespace

Catalog loadCatalog(Database &database, const Rules &rules, std::string_view glob)
{
    return {loadTimeline(database), loadSeries(database, rules, glob), loadCoverage(database)};
}

Snapshot loadSnapshot(Database &database, const Catalog &catalog, const Commit &commit,
                      std::size_t historyEnd, std::string_view machine)
{
    std::map<std::string_view, std::size_t> beginByMachine;
    for (const auto &[name, measured] : catalog.coverage) {
        if ((machine.empty() || name == machine) && measured.contains(commit.id))
            beginByMachine[name] = historyBegin(catalog.timeline, measured, historyEnd);
    }

    const TrendReader trends(database, catalog.timeline);
    Snapshot snapshot;
    for (const Series &series : catalog.series) {
        const auto begin = beginByMachine.find(series.key.machine);
        if (begin == beginByMachine.end())
            continue;
        std::optional<Samples> samples = loadSamples(database, series.id, commit.id);
        if (!samples)
            continue;
        Measurement measurement{series, std::move(*samples), {}, commit.name};
        if (series.kind == Kind::Noisy) {
            measurement.history = trends.read(series.id, begin->second, historyEnd).values;
            // A benchmark that runs seldom has its history further back.
            if (measurement.history.size() < noiseHistory / 2 && begin->second > 0)
                measurement.history = trends.read(series.id, 0, historyEnd).values;
        }
        snapshot.emplace_hint(snapshot.end(), series.key, std::move(measurement));
    }
    return snapshot;
}

} // namespace benchtrail
