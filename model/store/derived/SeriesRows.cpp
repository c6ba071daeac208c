#include "model/store/derived/SeriesRows.h"

#include "model/base/Text.h"
#include "model/store/facts/Packing.h"

#include <algorithm>
#include <map>

namespace benchtrail {
namespace {

std::vector<Series> select(Database &database, const std::string &condition, const Rules &rules,
                           std::string_view glob)
{
    std::vector<Series> found;
    // A count that differs between reruns of one commit is not exact after all.
    Query query = database.query(R"sql(
        SELECT id, benchmark, metric, machine, unit, better, iif(varies, ?, stated_kind), target,
               point_count, noise, carries_golden, latest_value, latest_commit_id,
               longest_gap, family, variant_kind, variant, name_fit
        FROM series WHERE )sql" + condition,
                                 Kind::Noisy);
    while (query.next()) {
        if (!matchesGlob(glob, query.get<std::string_view>(1)))
            continue;
        Series &series = found.emplace_back();
        Blob family;
        query.into(series.id, series.key.benchmark, series.key.metric, series.key.machine,
                   series.unit, series.better, series.kind, series.target, series.pointCount,
                   series.noise, series.carriesGolden, series.latestValue, series.latestCommit,
                   series.longestGap, family, series.variant.kind, series.variant.name,
                   series.nameFit);
        series.statedFamily = unpackFamily(family.bytes);
        rules.applyTo(series);
    }
    return found;
}

} // namespace

std::vector<Series> loadSeries(Database &database, const Rules &rules, std::string_view glob)
{
    std::vector<Series> all = select(database, "point_count > 0", rules, glob);
    std::multimap<SeriesId, SeriesKey> formerKeys;
    for (Query query = database.query(
             "SELECT DISTINCT series_id, benchmark, metric, machine FROM members CROSS JOIN "
             "stated_series ON id = stated_series_id WHERE is_joined");
         query.next();) {
        SeriesId id{};
        SeriesKey key;
        query.into(id, key.benchmark, key.metric, key.machine);
        formerKeys.emplace(id, std::move(key));
    }
    for (Series &series : all) {
        for (auto [former, last] = formerKeys.equal_range(series.id); former != last; ++former)
            series.formerKeys.push_back(former->second);
    }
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
