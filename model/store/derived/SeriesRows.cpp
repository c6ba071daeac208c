#include "model/store/derived/SeriesRows.h"

#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {
namespace {

std::vector<Series> select(Database &database, const std::string &condition, const Rules &rules,
                           std::string_view glob)
{
    std::vector<Series> found;
    // A count that differs between reruns of one commit is not exact after all.
    Query query = database.query(R"sql(
        SELECT id, benchmark, metric, machine, unit, better, iif(varies, ?, stated_kind), target,
               point_count, noise, smallest_change, carries_golden, latest_value, latest_commit_id,
               longest_gap
        FROM series WHERE )sql" + condition,
                                 Kind::Noisy);
    while (query.next()) {
        if (!matchesGlob(glob, query.get<std::string_view>(1)))
            continue;
        Series &series = found.emplace_back();
        query.into(series.id, series.key.benchmark, series.key.metric, series.key.machine,
                   series.unit, series.better, series.kind, series.target, series.pointCount,
                   series.noise, series.smallestChange, series.carriesGolden, series.latestValue,
                   series.latestCommit, series.longestGap);
        rules.applyTo(series);
    }
    return found;
}

} // namespace

std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob)
{
    std::vector<Series> all = select(database, "point_count > 0", rules, glob);
    std::ranges::sort(all, [](const Series &one, const Series &other) {
        return one.key == other.key ? one.unit < other.unit : one.key < other.key;
    });
    return all;
}

std::vector<Series> loadStaleSeries(Database &database, const Rules &rules)
{
    return select(database, "is_stale", rules, "*");
}

} // namespace benchtrail
