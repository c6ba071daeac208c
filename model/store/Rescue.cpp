#include "model/store/Rescue.h"

#include "model/base/Files.h"
#include "model/config/Project.h"
#include "model/results/Run.h"
#include "model/store/Health.h"
#include "model/store/derived/Refresh.h"
#include "model/store/sql/Schema.h"
#include "model/store/sql/Settings.h"

#include <fmt/core.h>

#include <array>

namespace benchtrail {
namespace {

namespace fs = std::filesystem;

struct RescuedTable
{
    const char *name = nullptr;
    const char *rows = nullptr;
};

/// The queries leave out how far each source has been read, so that the first sync after a rescue
/// reads everything again.
constexpr std::array rescuedTables = {
    RescuedTable{"sources", "SELECT id, location, ref, mapping, home, '' AS formats, '' AS cursor, "
                            "is_followed, NULL AS last_sync, '' AS error FROM main.sources"},
    RescuedTable{"source_flags", "SELECT * FROM main.source_flags"},
    RescuedTable{"forgotten_runs", "SELECT * FROM main.forgotten_runs"},
    RescuedTable{"settings", "SELECT * FROM main.settings WHERE value != '' "
                             "AND (key GLOB '*_path*' OR key GLOB 'team_*')"}};

fs::path sourcesCopyOf(const fs::path &databaseFile)
{
    return databaseFile.string() + "-sources";
}

/// Returns a text that changes when the rescued tables do. It is empty if there is nothing to keep.
std::string summaryOfRescued(Database &database)
{
    return database
        .value<std::string>(R"sql(
            SELECT group_concat(line) FROM (
                SELECT format('%d %s %s %d', id, location, home, is_followed) AS line FROM sources
                UNION ALL SELECT format('%d %d %.17g', count(*), max(id),
                                        total(flags_digest) + total(format_digest))
                          FROM forgotten_runs HAVING count(*) > 0
                UNION ALL SELECT key || value FROM settings
                          WHERE value != '' AND (key GLOB '*_path*' OR key GLOB 'team_*')))sql")
        .value_or("");
}

void restoreSources(const fs::path &file, Database &database)
{
    Transaction transaction(database);
    createSchema(database);
    if (fs::exists(sourcesCopyOf(file))) {
        Database copy(sourcesCopyOf(file), IfMissing::Fail);
        for (const RescuedTable &table : rescuedTables)
            database.insertRows(table.name,
                                copy.query(fmt::format("SELECT * FROM {}", table.name)));
    }
    transaction.commit();
}

} // namespace

fs::path decisionCopiesOf(const fs::path &databaseFile)
{
    return databaseFile.string() + "-decisions";
}

bool hasRescueCopies(const fs::path &databaseFile)
{
    return fs::exists(sourcesCopyOf(databaseFile)) || fs::exists(decisionCopiesOf(databaseFile));
}

void keepRescueCopy(Store &store)
{
    Database &database = databaseOf(store);
    const fs::path file = sourcesCopyOf(database.file());
    const std::string summary = summaryOfRescued(database);
    if (fs::exists(file)
            ? readSetting<std::string>(database, settings::rescueCopyDigest) == digestOf(summary)
            : summary.empty())
        return;
    // The lock keeps two processes from writing their copies in the wrong order.
    Transaction transaction(database);
    Database copy = Database::inMemory();
    for (const RescuedTable &table : rescuedTables) {
        copy.executeScript(
            database.value<std::string>("SELECT sql FROM sqlite_master WHERE name = ?", table.name)
                .value()
                .c_str());
        copy.insertRows(table.name, database.query(table.rows));
    }
    writeFile(file, copy.bytes());
    writeSetting(database, settings::rescueCopyDigest, digestOf(summaryOfRescued(database)));
    transaction.commit();
}

RescuedStore rescueStore(const Project &project, Progress &progress)
{
    const fs::path &file = project.databaseFile;
    const Damage damage = fs::exists(file) ? examineStore(project, progress).damage : Damage::None;
    fs::path setAside;
    if (damage == Damage::Facts) {
        setAside = fmt::format("{}-damaged-{}", file.string(), Time::now().unixMilliseconds);
        fs::rename(file, setAside);
    }
    if (!fs::exists(file) && fs::exists(sourcesCopyOf(file))) {
        Database database(file, IfMissing::Create);
        restoreSources(file, database);
    }
    Store store(project, IfMissing::Create, progress);
    if (damage == Damage::Derived)
        discardDerived(databaseOf(store));
    store.refresh(project.config.rules, progress);
    return {std::move(store), setAside};
}

} // namespace benchtrail
