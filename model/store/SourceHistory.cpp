#include "model/store/SourceHistory.h"

#include "model/store/Commits.h"

namespace benchtrail {

std::optional<std::int64_t> sourceIndexOf(Database &database, std::string_view hash)
{
    return database.value<std::int64_t>("SELECT source_index FROM commits WHERE name = ?", hash);
}

MainLineWriter::MainLineWriter(Database &database) : m_database(database)
{
    database.executeScript(
        "CREATE TEMP TABLE IF NOT EXISTS arriving (name, subject, author, time)");
}

void MainLineWriter::prepend(const Commit &commit)
{
    m_database.execute(
        "INSERT INTO arriving (rowid, name, subject, author, time) VALUES (?, ?, ?, ?, ?)",
        ++m_count, commit.name, commit.subject, commit.author, commit.time);
}

/// Only a name that is short, or begins like one that is, can be another form of a stored commit.
void MainLineWriter::joinShortHashes(Warnings &warnings)
{
    for (const std::int64_t row : m_database.column<std::int64_t>(R"sql(
        SELECT rowid FROM arriving WHERE length(name) < 40 OR substr(name, 1, 6) IN
            (SELECT substr(name, 1, 6) FROM commits WHERE length(name) < 40 OR shortest_name IS NOT NULL)
        ORDER BY rowid DESC)sql")) {
        const std::string name =
            m_database.value<std::string>("SELECT name FROM arriving WHERE rowid = ?", row).value();
        m_database.execute(
            "UPDATE arriving SET name = (SELECT name FROM commits WHERE id = ?) WHERE rowid = ?",
            storeCommit(m_database, {.name = name}, warnings), row);
    }
}

void MainLineWriter::finish(std::int64_t keptCount, Warnings &warnings)
{
    const auto markStale = [&] {
        m_database.execute(R"sql(
            INSERT OR IGNORE INTO stale_commits SELECT id FROM commits
            WHERE source_index >= ? AND EXISTS (SELECT 1 FROM runs WHERE commit_id = commits.id))sql",
                           keptCount);
    };
    markStale();
    if (m_database.execute("UPDATE commits SET source_index = NULL WHERE source_index >= ?",
                           keptCount)
        > 0)
        m_database.execute("UPDATE commits SET fork_index = NULL WHERE fork_index IS NOT NULL");
    if (m_count == 0)
        return;

    joinShortHashes(warnings);
    // The source outranks whatever a result file said of a commit.
    m_database.execute(R"sql(
        INSERT INTO commits (name, subject, author, time, source_index)
        SELECT name, subject, author, time, ? + ? - rowid FROM arriving WHERE true ORDER BY rowid DESC
        ON CONFLICT (name) DO UPDATE SET
            subject = coalesce(nullif(excluded.subject, ''), subject),
            author = coalesce(nullif(excluded.author, ''), author),
            time = coalesce(excluded.time, time),
            source_index = excluded.source_index, fork_index = NULL)sql",
                       keptCount, m_count);
    m_database.execute("DELETE FROM arriving");
    markStale();
    // A branch that was fast-forwarded in part now forks later than it did.
    m_database.execute("UPDATE commits SET fork_index = NULL WHERE id IN (SELECT commit_id FROM "
                       "runs) AND fork_index = ?",
                       keptCount - 1);
}

void replaceRefs(Database &database, std::span<const Ref> refs)
{
    database.execute("DELETE FROM refs");
    for (const Ref &ref : refs)
        database.execute("INSERT OR IGNORE INTO refs VALUES (?, ?, ?)", ref.name, ref.isTag,
                         ref.commit);
}

std::vector<Commit> loadUnplacedCommits(Database &database)
{
    return loadCommitNames(database.query(R"sql(
        SELECT id, name FROM commits
        WHERE id IN (SELECT commit_id FROM runs WHERE NOT is_placed_by_date)
            AND source_index IS NULL AND fork_index IS NULL)sql"));
}

void identifyCommit(Database &database, CommitId stored, const Commit &inSource,
                    std::optional<std::int64_t> forkIndex, Warnings &warnings)
{
    const CommitId id = storeCommit(database, {.name = inSource.name}, warnings);
    database.execute(
        "UPDATE commits SET subject = ?, author = ?, time = ?, fork_index = ? WHERE id = ?",
        inSource.subject, inSource.author, inSource.time, forkIndex, id);
    database.execute(
        "INSERT OR IGNORE INTO stale_commits SELECT commit_id FROM runs WHERE commit_id = ?", id);
    if (id != stored)
        mergeCommits(database, stored, id);
}

std::optional<Fork> loadFork(Database &database, CommitId commit)
{
    Query query = database.query(R"sql(
        SELECT coalesce(source_index, fork_index) AS place, source_index IS NOT NULL
        FROM commits WHERE id = ? AND place IS NOT NULL)sql",
                                 commit);
    if (!query.next())
        return std::nullopt;
    return Fork{query.get<std::int64_t>(0), query.get<bool>(1)};
}

std::optional<Commit> commitAtSourceIndex(Database &database, std::int64_t index)
{
    const auto id =
        database.value<CommitId>("SELECT id FROM commits WHERE source_index = ?", index);
    return id ? std::optional(loadCommit(database, *id)) : std::nullopt;
}

} // namespace benchtrail
