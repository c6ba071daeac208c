#include "model/store/SourceTable.h"

#include "model/base/Time.h"

namespace benchtrail {

SourceId storeSource(Database &database, const ResultSource &source)
{
    const std::string flags = source.mapping.asFlags();
    database.execute("INSERT OR IGNORE INTO sources (location, ref, mapping) VALUES (?, ?, ?)",
                     source.location, source.ref, flags);
    const SourceId id =
        database
            .value<SourceId>(
                "SELECT id FROM sources WHERE location = ? AND ref = ? AND mapping = ?",
                source.location, source.ref, flags)
            .value();
    for (const auto &[flag, value] : source.mapping.flags())
        database.execute("INSERT OR IGNORE INTO source_flags VALUES (?, ?, ?)", id, flag, value);
    return id;
}

void setFollowed(Database &database, SourceId source, bool isFollowed)
{
    database.execute("UPDATE sources SET is_followed = ? WHERE id = ?", isFollowed, source);
}

void storeSyncOutcome(Database &database, SourceId source, const std::string &error,
                      const std::vector<std::string> &warnings)
{
    database.execute(
        "UPDATE sources SET error = ?2, last_sync = iif(?2 = '', ?3, last_sync) WHERE id = ?1",
        source, error, Time::now());
    for (const std::string &warning : warnings)
        database.execute("INSERT OR IGNORE INTO source_warnings VALUES (?, ?)", source, warning);
}

void dropWarnings(Database &database, SourceId source, const std::string &start)
{
    database.execute(
        "DELETE FROM source_warnings WHERE source_id = ?1 AND substr(message, 1, length(?2)) = ?2",
        source, start);
}

std::string loadCursor(Database &database, SourceId source)
{
    return database.value<std::string>("SELECT cursor FROM sources WHERE id = ?", source)
        .value_or("");
}

void storeCursor(Database &database, SourceId source, std::string_view cursor)
{
    database.execute("UPDATE sources SET cursor = ? WHERE id = ?", cursor, source);
}

FileStamps loadFileStamps(Database &database, SourceId source)
{
    FileStamps stamps;
    for (Query query =
             database.query("SELECT path, stamp FROM source_files WHERE source_id = ?", source);
         query.next();)
        stamps.emplace_hint(stamps.end(), query.get<std::string>(0), query.get<std::string>(1));
    return stamps;
}

void storeFileStamp(Database &database, SourceId source, const std::string &path,
                    const std::string &stamp)
{
    database.execute("INSERT OR REPLACE INTO source_files VALUES (?, ?, ?)", source, path, stamp);
}

std::size_t countRunsOf(Database &database, SourceId source)
{
    return database.value<std::size_t>("SELECT count(*) FROM runs WHERE source_id = ?", source)
        .value_or(0);
}

std::vector<SourceState> loadSources(Database &database)
{
    std::vector<SourceState> states;
    Query query = database.query(
        "SELECT id, location, ref, is_followed, last_sync, error FROM sources ORDER BY id");
    while (query.next()) {
        SourceState &state = states.emplace_back();
        query.into(state.id, state.source.location, state.source.ref, state.source.isFollowed,
                   state.lastSync, state.error);
        for (Query flags = database.query(
                 "SELECT flag, value FROM source_flags WHERE source_id = ?", state.id);
             flags.next();)
            state.source.mapping.setFlag(flags.get<std::string>(0), flags.get<std::string>(1));
        state.runCount = countRunsOf(database, state.id);
        state.warnings = database.column<std::string>(
            "SELECT message FROM source_warnings WHERE source_id = ?", state.id);
    }
    return states;
}

} // namespace benchtrail
