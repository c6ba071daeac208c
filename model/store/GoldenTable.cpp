#include "model/store/GoldenTable.h"

#include "model/store/PointCache.h"
#include "model/verdicts/GoldenVerdicts.h"

#include <algorithm>

namespace benchtrail {
namespace {

std::optional<Finding> findingOf(Database &database, const TrendReader &trends, std::size_t end,
                                 const Series &series, const Goldens &goldens)
{
    std::optional<Finding> finding;
    // Backwards in growing stretches, since most series are settled by their last point.
    for (std::size_t length = 8; end > 0; length *= 4) {
        const std::size_t begin = end - std::min(end, length);
        const std::vector<CommitId> commits = trends.read(series.id, begin, end).commits;
        for (std::size_t i = commits.size(); i-- > 0;) {
            const std::optional<Row> row = judgeAgainstGolden(
                series, loadSamples(database, series.id, commits[i]).value(), goldens);
            if (finding)
                finding->previousCommit = commits[i];
            if (!row || row->verdict != Verdict::Regression)
                return finding;
            if (!finding)
                finding = {
                    series.id,  series.key, series.unit, FindingType::Golden, Direction::Regression,
                    commits[i], commits[i], *row->base,  *row->head};
            finding->commit = commits[i];
        }
        end = begin;
    }
    return finding;
}

} // namespace

std::vector<Finding> loadGoldenFindings(Database &database, const Catalog &catalog,
                                        const Goldens &goldens)
{
    const TrendReader trends(database, catalog.timeline);
    std::vector<Finding> findings;
    for (const Series &series : catalog.series) {
        if (!series.carriesGolden && !goldens.find(series))
            continue;
        if (std::optional<Finding> finding =
                findingOf(database, trends, catalog.timeline.mainLine().size(), series, goldens))
            findings.push_back(std::move(*finding));
    }
    return findings;
}

void storeGoldenChanges(Database &database, std::int64_t sourceIndex, const Goldens &before,
                        const Goldens &after)
{
    const auto namesake = [](const Goldens &goldens, const Golden &golden) {
        const Golden *found = goldens.find({.key = golden.key});
        return found && found->key == golden.key ? found : nullptr;
    };
    const auto store = [&](const SeriesKey &key, std::optional<double> value,
                           std::optional<double> tolerance) {
        database.execute("INSERT OR REPLACE INTO golden_history VALUES (?, ?, ?, ?, ?, ?)",
                         key.benchmark, key.metric, key.machine, sourceIndex, value, tolerance);
    };
    for (const Golden *golden : after.all()) {
        const Golden *old = namesake(before, *golden);
        if (!old || old->value.value != golden->value.value || old->tolerance != golden->tolerance)
            store(golden->key, golden->value.value, golden->tolerance);
    }
    for (const Golden *golden : before.all()) {
        if (!namesake(after, *golden))
            store(golden->key, std::nullopt, std::nullopt);
    }
}

std::vector<GoldenStep> loadGoldenHistory(Database &database, const Series &series)
{
    // Replays the changes, since the golden that applies may pass from a target to a card.
    std::map<std::string, Golden> current;
    std::vector<GoldenStep> steps;
    Query query =
        database.query("SELECT machine, source_index, value, tolerance FROM golden_history WHERE "
                       "benchmark = ? AND metric = ? ORDER BY source_index",
                       series.key.benchmark, series.key.metric);
    while (query.next()) {
        const auto machine = query.get<std::string>(0);
        if (!coversMachine(machine, series))
            continue;
        current.erase(machine);
        const auto tolerance = query.get<std::optional<double>>(3);
        if (const auto value = query.get<std::optional<double>>(2))
            current[machine] = {
                {series.key.benchmark, series.key.metric, machine}, {*value}, tolerance};
        Goldens goldens;
        for (const auto &[name, golden] : current)
            goldens.add(golden);
        const Golden *golden = goldens.find(series);
        if (!steps.empty() && steps.back().position == query.get<std::int64_t>(1))
            steps.pop_back();
        steps.push_back({query.get<std::int64_t>(1),
                         golden ? std::optional(golden->value.value) : std::nullopt,
                         golden ? golden->toleranceFor(series) : 0});
    }
    return steps;
}

} // namespace benchtrail
