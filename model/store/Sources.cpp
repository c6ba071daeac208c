#include "model/store/Sources.h"

#include "model/store/facts/Locations.h"
#include "model/store/sql/Settings.h"

namespace benchtrail {
namespace {

std::optional<SourceId> findSource(Store &store, const ResultSource &source)
{
    Query query = databaseOf(store).query(
        "SELECT id, location, home FROM sources WHERE ref = ? AND mapping = ? ORDER BY id",
        source.ref, source.mapping.asFlags());
    while (query.next()) {
        if (relocated(store, query.get<std::string>(1), query.get<std::string>(2))
            == source.location)
            return query.get<SourceId>(0);
    }
    return std::nullopt;
}

} // namespace

std::vector<SourceState> loadSources(Store &store)
{
    Database &database = databaseOf(store);
    std::vector<SourceState> states;
    Query query = database.query(
        "SELECT id, location, ref, is_followed, last_sync, error, home FROM sources ORDER BY id");
    while (query.next()) {
        SourceState &state = states.emplace_back();
        std::string home;
        query.into(state.id, state.source.location, state.source.ref, state.source.isFollowed,
                   state.lastSync, state.error, home);
        state.source.location = relocated(store, state.source.location, home);
        for (Query flags = database.query(
                 "SELECT flag, value FROM source_flags WHERE source_id = ?", state.id);
             flags.next();)
            state.source.mapping.setFlag(flags.get<std::string>(0), flags.get<std::string>(1));
        state.runCount = countRunsOf(store, state.id);
        state.warnings = database.column<std::string>(
            "SELECT message FROM source_warnings WHERE source_id = ?", state.id);
    }
    return states;
}

SourceId storeSource(Store &store, const ResultSource &source)
{
    Database &database = databaseOf(store);
    if (const std::optional<SourceId> known = findSource(store, source)) {
        database.execute("UPDATE sources SET (location, home) = (?2, ?3) "
                         "WHERE id = ?1 AND (location, home) != (?2, ?3) AND ?3 != ''",
                         *known, source.location, store.home().string());
        return *known;
    }
    database.execute("INSERT INTO sources (location, ref, mapping, home) VALUES (?, ?, ?, ?)",
                     source.location, source.ref, source.mapping.asFlags(), store.home().string());
    const SourceId id{database.lastInsertedId()};
    for (const auto &[flag, value] : source.mapping.flags())
        database.execute("INSERT OR IGNORE INTO source_flags VALUES (?, ?, ?)", id, flag, value);
    return id;
}

void setFollowed(Store &store, SourceId source, bool isFollowed)
{
    databaseOf(store).execute("UPDATE sources SET is_followed = ? WHERE id = ?", isFollowed,
                              source);
}

void stopFollowingLocation(Store &store, const std::string &location)
{
    for (const SourceState &state : loadSources(store)) {
        if (state.source.location == location)
            setFollowed(store, state.id, false);
    }
}

std::size_t countRunsOf(Store &store, SourceId source)
{
    return databaseOf(store)
        .value<std::size_t>("SELECT count(*) FROM runs WHERE source_id = ?", source)
        .value_or(0);
}

bool hasForgottenRuns(Store &store, SourceId source)
{
    return databaseOf(store)
        .value<bool>("SELECT 1 FROM forgotten_runs WHERE source_id = ?", source)
        .has_value();
}

void storeSyncOutcome(Store &store, SourceId source, const std::string &error,
                      const std::vector<std::string> &warnings)
{
    Database &database = databaseOf(store);
    database.execute(
        "UPDATE sources SET error = ?2, last_sync = iif(?2 = '', ?3, last_sync) WHERE id = ?1",
        source, error, Time::now());
    for (const std::string &warning : warnings)
        database.execute("INSERT OR IGNORE INTO source_warnings VALUES (?, ?)", source, warning);
}

void dropWarnings(Store &store, SourceId source, const std::string &start)
{
    // The byte FF never occurs in UTF-8, so this range covers exactly the messages that begin with
    // `start`.
    databaseOf(store).execute(
        "DELETE FROM source_warnings WHERE source_id = ? AND message BETWEEN ? AND ?", source,
        start, start + '\xff');
}

std::string loadCursor(Store &store, SourceId source)
{
    return databaseOf(store)
        .value<std::string>("SELECT cursor FROM sources WHERE id = ?", source)
        .value_or("");
}

void storeCursor(Store &store, SourceId source, std::string_view cursor)
{
    databaseOf(store).execute("UPDATE sources SET cursor = ? WHERE id = ?", cursor, source);
}

FileStamps loadFileStamps(Store &store, SourceId source)
{
    FileStamps stamps;
    for (Query query = databaseOf(store).query(
             "SELECT path, stamp FROM source_files WHERE source_id = ?", source);
         query.next();)
        stamps.emplace_hint(stamps.end(), query.get<std::string>(0), query.get<std::string>(1));
    return stamps;
}

void storeFileStamp(Store &store, SourceId source, const std::string &path,
                    const std::string &stamp)
{
    databaseOf(store).execute("INSERT OR REPLACE INTO source_files VALUES (?, ?, ?)", source, path,
                              stamp);
}

void markUnread(Store &store, SourceId source)
{
    storeCursor(store, source, "");
    databaseOf(store).execute("DELETE FROM source_files WHERE source_id = ?", source);
    databaseOf(store).execute("DELETE FROM source_warnings WHERE source_id = ?", source);
}

void storeFormatsOf(Store &store, SourceId source, const std::string &digest)
{
    if (databaseOf(store).execute("UPDATE sources SET formats = ?2 WHERE id = ?1 AND formats != ?2",
                                  source, digest)
        > 0)
        markUnread(store, source);
}

std::optional<ResultSource> loadTeamBranch(Store &store)
{
    const auto branch = readSetting<std::string>(databaseOf(store), settings::teamBranch);
    if (!branch)
        return std::nullopt;
    return ResultSource{readLocation(store, settings::teamRepository), *branch};
}

void storeTeamBranch(Store &store, const ResultSource &branch)
{
    writeLocation(store, settings::teamRepository, branch.location);
    writeSetting(databaseOf(store), settings::teamBranch, branch.ref);
}

} // namespace benchtrail
