#include "model/store/Aliases.h"

#include "model/store/PointCache.h"

namespace benchtrail {
namespace {

struct Former
{
    SeriesId id{};
    std::string benchmark;
    std::optional<SeriesId> aliasOf;
    std::size_t pointCount = 0;
};

SeriesId seriesRenamed(Database &database, SeriesId former, const std::string &name)
{
    database.execute(R"sql(
        INSERT OR IGNORE INTO series (benchmark, metric, machine, unit, better, kind, target)
        SELECT ?2, metric, machine, unit, better, kind, target FROM series WHERE id = ?1)sql",
                     former, name);
    return database
        .value<SeriesId>(R"sql(
        SELECT present.id FROM series former JOIN series present USING (metric, machine, unit)
        WHERE former.id = ?1 AND present.benchmark = ?2)sql",
                         former, name)
        .value();
}

void recompute(Database &database, SeriesId series, const std::vector<CommitId> &commits)
{
    for (const CommitId commit : commits)
        recomputePoint(database, series, commit);
    recountPoints(database, series);
}

} // namespace

void applyAliases(Database &database, const Rules &rules)
{
    std::vector<Former> affected;
    for (Query query = database.query("SELECT id, benchmark, alias_of, point_count FROM series "
                                      "WHERE ? OR alias_of IS NOT NULL",
                                      !rules.aliases.empty());
         query.next();) {
        Former former;
        query.into(former.id, former.benchmark, former.aliasOf, former.pointCount);
        if (former.aliasOf || rules.aliases.contains(former.benchmark))
            affected.push_back(std::move(former));
    }
    for (const Former &former : affected) {
        std::optional<SeriesId> present;
        if (rules.aliases.contains(former.benchmark))
            present = seriesRenamed(database, former.id, rules.presentName(former.benchmark));
        const bool isChanged = present != former.aliasOf;
        if (!isChanged && former.pointCount == 0)
            continue;
        // An import caches new points under the name that they came with.
        const std::vector<CommitId> commits = database.column<CommitId>(
            isChanged ? "SELECT DISTINCT commit_id FROM results WHERE series_id = ?"
                      : "SELECT commit_id FROM cached_points WHERE series_id = ?",
            former.id);
        database.execute("UPDATE series SET alias_of = ? WHERE id = ?", present, former.id);
        database.execute("UPDATE series SET carries_golden = 1 WHERE id = ? AND (SELECT "
                         "carries_golden FROM series WHERE id = ?)",
                         present, former.id);
        if (present) {
            database.execute("DELETE FROM cached_points WHERE series_id = ?", former.id);
            recountPoints(database, former.id);
        }
        if (isChanged && former.aliasOf
            && !database.value<SeriesId>("SELECT alias_of FROM series WHERE id = ?",
                                         former.aliasOf))
            recompute(database, *former.aliasOf, commits);
        recompute(database, present.value_or(former.id), commits);
    }
}

} // namespace benchtrail
