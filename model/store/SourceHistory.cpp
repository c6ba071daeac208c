#include "model/store/SourceHistory.h"

#include "model/store/facts/CommitNames.h"
#include "model/store/facts/Dirty.h"
#include "model/store/facts/Locations.h"
#include "model/store/sql/Settings.h"

namespace benchtrail {
namespace {

/// Returns a text with the details of the chain's measured commits from `index` on. Comparing two
/// such texts shows whether an update changed any of them.
std::optional<std::string> measuredPartFrom(Database &database, std::int64_t index)
{
    return database.value<std::string>(R"sql(
        SELECT group_concat(format('%d %d %d %s %s', id, source_index, time, author, subject))
        FROM commits WHERE id IN (SELECT commit_id FROM runs) AND +source_index >= ?)sql",
                                       index);
}

} // namespace

MainLineOrigin loadMainLineOrigin(Store &store)
{
    Database &database = databaseOf(store);
    return {readLocation(store, settings::sourcePath),
            readSetting<std::string>(database, settings::sourceWebAddress).value_or(""),
            readSetting<bool>(database, settings::sourceIsShallow).value_or(false),
            readLocation(store, settings::mainCommitsPath),
            readSetting<std::string>(database, settings::mainCommitsDigest).value_or("")};
}

void storeMainLineOrigin(Store &store, const MainLineOrigin &origin)
{
    Database &database = databaseOf(store);
    writeLocation(store, settings::sourcePath, origin.repository.string());
    writeSetting(database, settings::sourceWebAddress, origin.webAddress);
    writeSetting(database, settings::sourceIsShallow, origin.isShallow);
    writeLocation(store, settings::mainCommitsPath, origin.list.string());
    writeSetting(database, settings::mainCommitsDigest, origin.listDigest);
}

MainLineWriter::MainLineWriter(Store &store) : m_database(databaseOf(store))
{
    m_database.executeScript(
        "CREATE TEMP TABLE IF NOT EXISTS arriving (name, subject, author, time)");
}

void MainLineWriter::prepend(const Commit &commit)
{
    m_database.execute(
        "INSERT INTO arriving (rowid, name, subject, author, time) VALUES (?, ?, ?, ?, ?)",
        ++m_count, commit.name, commit.subject, commit.author, commit.time);
}

/// Matches the arriving commits with stored commits that have another form of the same hash. To
/// save time it checks only names that are short, or that start like a stored short hash.
void MainLineWriter::joinShortHashes(Warnings &warnings)
{
    for (const std::int64_t row : m_database.column<std::int64_t>(R"sql(
             SELECT rowid FROM arriving WHERE length(name) < 40 OR substr(name, 1, 6) IN
                 (SELECT substr(name, 1, 6) FROM commits
                  WHERE length(name) < 40 OR shortest_name IS NOT NULL)
             ORDER BY rowid DESC)sql")) {
        const std::string name =
            m_database.value<std::string>("SELECT name FROM arriving WHERE rowid = ?", row).value();
        m_database.execute(
            "UPDATE arriving SET name = (SELECT name FROM commits WHERE id = ?) WHERE rowid = ?",
            storeCommitName(m_database, name, warnings), row);
    }
}

void MainLineWriter::append(std::int64_t keptCount, Warnings &warnings)
{
    joinShortHashes(warnings);
    m_database.execute(R"sql(
        INSERT INTO commits (name, subject, author, time, source_index)
        SELECT name, subject, author, time, ? + ? - rowid FROM arriving WHERE true
        ORDER BY rowid DESC
        ON CONFLICT (name) DO UPDATE SET
            subject = coalesce(nullif(excluded.subject, ''), subject),
            author = coalesce(nullif(excluded.author, ''), author),
            time = coalesce(excluded.time, time),
            source_index = excluded.source_index, fork_index = NULL)sql",
                       keptCount, m_count);
    m_database.execute("DELETE FROM arriving");
    // Main may have been fast-forwarded into a branch that forked from its old tip, so those fork
    // points must be found again.
    m_database.execute("UPDATE commits SET fork_index = NULL WHERE id IN (SELECT commit_id FROM "
                       "runs) AND fork_index = ?",
                       keptCount - 1);
}

void MainLineWriter::finish(std::int64_t keptCount, Warnings &warnings)
{
    const std::optional<std::string> before = measuredPartFrom(m_database, keptCount);
    if (m_database.execute("UPDATE commits SET source_index = NULL WHERE source_index >= ?",
                           keptCount)
        > 0)
        m_database.execute("UPDATE commits SET fork_index = NULL WHERE fork_index IS NOT NULL");
    if (m_count > 0)
        append(keptCount, warnings);
    if (measuredPartFrom(m_database, keptCount) != before)
        markPlacesDirty(m_database);
}

void replaceRefs(Store &store, std::span<const Ref> refs)
{
    Database &database = databaseOf(store);
    database.execute("DELETE FROM refs");
    for (const Ref &ref : refs)
        database.execute("INSERT OR IGNORE INTO refs VALUES (?, ?, ?)", ref.name, ref.isTag,
                         ref.commit);
}

std::vector<Commit> loadUnplacedCommits(Store &store)
{
    return readCommitNames(databaseOf(store).query(R"sql(
        SELECT id, name FROM commits
        WHERE id IN (SELECT commit_id FROM runs) AND source_index IS NULL AND fork_index IS NULL
         AND EXISTS (SELECT 1 FROM runs WHERE commit_id = commits.id AND NOT is_placed_by_date))sql"));
}

void identifyCommit(Store &store, CommitId stored, const Commit &inSource,
                    std::optional<std::int64_t> forkIndex, Warnings &warnings)
{
    Database &database = databaseOf(store);
    const CommitId id = storeCommitName(database, inSource.name, warnings);
    if (database.execute(R"sql(
            UPDATE commits SET (subject, author, time, fork_index) = (?2, ?3, ?4, ?5)
            WHERE id = ?1 AND (subject, author, time, fork_index) IS NOT (?2, ?3, ?4, ?5))sql",
                         id, inSource.subject, inSource.author, inSource.time, forkIndex)
        > 0)
        markPlacesDirty(database);
    if (id != stored)
        mergeCommits(database, stored, id);
}

std::vector<Commit> loadCommitsLackingPin(Store &store, const std::string &path)
{
    return readCommitNames(databaseOf(store).query(R"sql(
        SELECT id, name FROM commits
        WHERE id IN (SELECT commit_id FROM runs) AND coalesce(source_index, fork_index) IS NOT NULL
          AND NOT EXISTS (SELECT 1 FROM commit_pins WHERE commit_id = id AND path = ?))sql",
                                                   path));
}

void storeCommitPin(Store &store, CommitId commit, const std::string &path,
                    const std::string &value)
{
    databaseOf(store).execute("INSERT INTO commit_pins VALUES (?, ?, ?)", commit, path, value);
    markDirty(databaseOf(store), commit);
}

bool isPinAlwaysAbsent(Store &store, const std::string &path)
{
    return databaseOf(store)
        .value<bool>("SELECT max(value) = '' FROM commit_pins WHERE path = ?", path)
        .value_or(false);
}

} // namespace benchtrail
