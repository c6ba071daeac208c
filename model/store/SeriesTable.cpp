#include "model/store/SeriesTable.h"

#include "model/base/Error.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/results/SkippedChecks.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

template <typename... Arguments>
std::vector<Series> select(Database &database, std::string_view condition,
                           const Arguments &...arguments)
{
    std::vector<Series> found;
    Query query = database.query(
        fmt::format(
            "SELECT id, benchmark, metric, machine, unit, better, "
            "kind, target, point_count, noise, smallest_change, "
            "carries_golden, latest_value, latest_commit_id, longest_gap FROM series WHERE {}",
            condition),
        arguments...);
    while (query.next()) {
        Series &series = found.emplace_back();
        query.into(series.id, series.key.benchmark, series.key.metric, series.key.machine,
                   series.unit, series.better, series.kind, series.target, series.pointCount,
                   series.noise, series.smallestChange, series.carriesGolden, series.latestValue,
                   series.latestCommit, series.longestGap);
    }
    return found;
}

std::vector<Series> withRules(std::vector<Series> all, const Rules &rules)
{
    for (Series &series : all)
        rules.applyTo(series);
    return all;
}

bool hasValues(Database &database, SeriesId series)
{
    return database
        .value<bool>("SELECT 1 FROM results WHERE series_id = ? AND status = ? LIMIT 1", series,
                     Status::Ok)
        .has_value();
}

} // namespace

std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob)
{
    std::vector<Series> all = select(database, "point_count > 0");
    std::erase_if(all,
                  [&](const Series &series) { return !matchesGlob(glob, series.key.benchmark); });
    std::ranges::stable_sort(all, std::less<SeriesKey>(), &Series::key);
    return withRules(std::move(all), rules);
}

std::vector<Series> loadStaleSeries(Database &database, const Rules &rules)
{
    return withRules(select(database, "is_stale"), rules);
}

Series storeSeries(Database &database, const Run &run, const Result &result,
                   const std::function<bool(SeriesId)> &hasUnwrittenValues, Warnings &warnings)
{
    Series series{.key = {result.benchmark, result.metric, run.machine},
                  .unit = result.unit,
                  .better = result.better,
                  .kind = result.kind,
                  .target = run.target};
    std::vector<Series> namesakes = select(database, "benchmark = ? AND metric = ? AND machine = ?",
                                           result.benchmark, result.metric, run.machine);
    // Where the unit names the metric, a failure that has no unit lacks the name too.
    if (namesakes.empty() && result.metric == metricOfUnit(result.unit)) {
        const bool isNameless = result.unit.empty() && result.samples.values.empty();
        namesakes =
            select(database, "benchmark = ? AND machine = ?", result.benchmark, run.machine);
        std::erase_if(namesakes, [&](const Series &other) {
            return other.key.metric != metricOfUnit(other.unit)
                   || (!isNameless
                       && (!other.unit.empty() || hasValues(database, other.id)
                           || hasUnwrittenValues(other.id)));
        });
    }
    auto known = std::ranges::find(namesakes, result.unit, &Series::unit);

    // A failure often comes with no unit, and belongs to whichever the series has or gets.
    if (known == namesakes.end() && !namesakes.empty()) {
        const Series &first = namesakes.front();
        if (result.unit.empty() && result.samples.values.empty())
            return first;
        if (first.unit.empty() && !hasValues(database, first.id) && !hasUnwrittenValues(first.id)) {
            database.execute(
                "UPDATE series SET metric = ?, unit = ?, better = ?, kind = ? WHERE id = ?",
                result.metric, result.unit, result.better, result.kind, first.id);
            series.id = first.id;
            return series;
        }
        if (!wasSkipped(checks::unit, run.tags))
            warnings.add(
                "changes of unit",
                fmt::format("{}: {} of {} is in \"{}\" here and in \"{}\" elsewhere. The two "
                            "are kept as series of their own, and are not compared.",
                            run.origin.name(), result.metric, result.benchmark, result.unit,
                            first.unit));
    }
    if (known == namesakes.end()) {
        database.execute("INSERT INTO series (benchmark, metric, machine, unit, better, kind, "
                         "target) VALUES (?, ?, ?, ?, ?, ?, ?)",
                         result.benchmark, result.metric, run.machine, result.unit, result.better,
                         result.kind, run.target);
        series.id = SeriesId{database.lastInsertedId()};
        // Unlike a fault of one file, this ends the import, and its last batch is not stored.
        if (static_cast<std::size_t>(series.id) > limits::series
            && database.value<std::size_t>("SELECT count(*) FROM series") > limits::series)
            throw Error(fmt::format("{}: the database would hold more than {}, the limit. Do the "
                                    "benchmarks' names hold a date or a hash?",
                                    run.origin.name(),
                                    counted(limits::series, "series", "series")));
        return series;
    }

    series = *known;
    if (series.better == Better::None && result.better != Better::None) {
        series.better = result.better;
        database.execute("UPDATE series SET better = ? WHERE id = ?", series.better, series.id);
    }
    if (series.target.empty() && !run.target.empty())
        database.execute("UPDATE series SET target = ? WHERE id = ?", run.target, series.id);
    return series;
}

} // namespace benchtrail
