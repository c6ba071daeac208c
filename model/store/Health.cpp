#include "model/store/Health.h"

#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/store/derived/PointBlocks.h"
#include "model/store/facts/Packing.h"
#include "model/store/facts/SeriesLists.h"
#include "model/store/migration/Migration.h"
#include "model/store/sql/Schema.h"

#include <fmt/core.h>

#include <limits>

namespace benchtrail {
namespace {

constexpr const char *derivedTables = "('run_pins', 'members', 'point_blocks', 'findings', "
                                      "'checkpoints')";

[[noreturn]] void fail(const Database &database, std::string_view cause)
{
    throw DatabaseError(fmt::format("{} is damaged: {}.", database.file().string(), cause));
}

/// Checks the integrity of the SQLite file, and returns its format number.
int checkFile(const std::filesystem::path &file)
{
    Database database(file, IfMissing::Fail);
    // A short timeout reports a locked database quickly, where other commands would wait a minute
    // for the lock.
    database.executeScript("PRAGMA busy_timeout = 1500");
    if (isBlank(database))
        return storeFormat;
    const int format = checkedFormatOf(database);
    if (const auto verdict = database.value<std::string>("PRAGMA integrity_check(1)");
        verdict != "ok")
        fail(database, verdict.value_or(""));
    if (format < storeFormat && hasOrphanedResults(database))
        fail(database, "it has results whose series or run is missing");
    return format;
}

void checkReferences(Database &database, std::string_view membership)
{
    if (const auto table = database.value<std::string>(
            fmt::format(R"sql(SELECT "table" FROM pragma_foreign_key_check WHERE "table" {} {})sql",
                        membership, derivedTables)))
        fail(database, fmt::format("a row of {} refers to one that is missing", *table));
}

void checkFacts(Database &database, Progress &progress)
{
    checkReferences(database, "NOT IN");
    StatedSeriesReader stated(database);
    for (const SeriesListId list : database.column<SeriesListId>("SELECT id FROM series_lists")) {
        const std::vector<StatedSeriesId> members = loadSeriesList(database, list);
        for (const StatedSeriesId member : members)
            stated.at(member);
        for (Query runs = database.query("SELECT packed FROM runs LEFT JOIN run_results ON run_id "
                                         "= id WHERE series_list_id = ?",
                                         list);
             runs.next();) {
            progress.advance("Checking the runs", 0, 0);
            Unpacker unpacker(database, runs.get<Blob>(0).bytes);
            for (std::size_t i = 0; i < members.size(); ++i)
                unpacker.skipResult();
        }
    }
}

void checkDerived(Database &database, Progress &progress)
{
    checkReferences(database, "IN");
    if (database.value<bool>(R"sql(
            SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM dirty) AND (
                EXISTS (SELECT 1 FROM stated_series
                        WHERE id NOT IN (SELECT stated_series_id FROM members))
                OR EXISTS (SELECT 1 FROM runs
                           WHERE commit_id NOT IN (SELECT commit_id FROM places))))sql"))
        fail(database, "it has results that belong to no series or no commit");
    std::vector<SlottedPoint> points;
    for (Query series = database.query("SELECT id, point_count FROM series"); series.next();) {
        progress.advance("Checking the points", 0, 0);
        points.clear();
        readBlocks(database, series.get<SeriesId>(0), 0, std::numeric_limits<std::int64_t>::max(),
                   points);
        if (points.size() != series.get<std::size_t>(1))
            fail(database, "a series lacks some of its points");
    }
}

} // namespace

StoreHealth examineStore(const Project &project, Progress &progress)
{
    StoreHealth health{.damage = Damage::Facts};
    try {
        health.format = checkFile(project.databaseFile);
        Store store = Store::withoutMigrating(project, progress);
        {
            Database &database = databaseOf(store);
            const Transaction reading(database, Transaction::Mode::Read);
            checkFacts(database, progress);
            health.damage = Damage::Derived;
            checkDerived(database, progress);
            health.damage = Damage::None;
            Query counts = database.query(
                "SELECT (SELECT count(*) FROM runs), (SELECT sum(point_count) FROM series), "
                "(SELECT count(*) FROM decisions)");
            counts.next();
            counts.into(health.runCount, health.pointCount, health.decisionCount);
        }
        health.store = std::move(store);
    } catch (const DatabaseError &fault) {
        health.fault = fault.what();
    }
    return health;
}

} // namespace benchtrail
