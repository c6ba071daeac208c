#include "model/store/migration/OldSources.h"

#include "model/store/facts/Locations.h"
#include "model/store/sql/Settings.h"

#include <fmt/core.h>

namespace benchtrail {
namespace {

namespace fs = std::filesystem;

/// Works out which folder the project was in, since format 1 did not store it and the project may
/// have moved. Format 1 stored a source's location as an absolute path and its runs' files relative
/// to the project, so the two together reveal the folder.
std::string homeOfOld(Database &old, const fs::path &home)
{
    if (home.empty())
        return {};
    Query query = old.query(R"sql(
        SELECT location, file FROM runs JOIN sources ON sources.id = source_id
        WHERE ref = '' AND file NOT LIKE '/%' ORDER BY runs.id DESC LIMIT 1)sql");
    if (!query.next())
        return home;
    const fs::path location = query.get<std::string>(0);
    const auto fits = [&](const fs::path &folder) {
        return ((folder / query.get<std::string>(1)).string() + '/')
            .starts_with(location.string() + '/');
    };
    if (fits(home))
        return home;
    fs::path folder;
    for (const fs::path &part : location.parent_path()) {
        if (fits(folder /= part))
            return folder;
    }
    return home;
}

} // namespace

void convertSources(Database &old, Database &database, const fs::path &home)
{
    const std::string oldHome = homeOfOld(old, home);
    database.insertRows("sources", old.query("SELECT id, location, ref, mapping, ?, '', cursor, "
                                             "is_followed, last_sync, error FROM sources",
                                             oldHome));
    for (const char *table : {"source_flags", "source_warnings", "source_files"})
        database.insertRows(table, old.query(fmt::format("SELECT * FROM {}", table)));
    database.insertRows("settings", old.query("SELECT * FROM settings WHERE key NOT IN ('order', "
                                              "'last_placed_run', 'findings_key')"));
    for (const char *key :
         {settings::sourcePath, settings::mainCommitsPath, settings::teamRepository})
        writeSetting(database, homeKeyOf(key), oldHome);
    database.insertRows(
        "forgotten_runs (fingerprint, commit_name, source_id, run_id, commit_time)",
        old.query("SELECT fingerprint, coalesce(name, ''), source_id, iif(time IS NULL, NULL, 0), "
                  "time FROM forgotten_runs LEFT JOIN commits ON id = commit_id"));
    // The next sync reads their files again, and so learns what the forgotten runs held.
    database.execute(
        "DELETE FROM source_files WHERE source_id IN (SELECT source_id FROM forgotten_runs)");
}

} // namespace benchtrail
