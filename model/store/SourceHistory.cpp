#include "model/store/SourceHistory.h"

#include "model/store/Commits.h"

namespace benchtrail {
namespace {

/// The source outranks whatever a result file said of the commit.
CommitId storeSourceCommit(Database &database, const Commit &commit,
                           std::optional<std::int64_t> sourceIndex,
                           std::optional<std::int64_t> forkIndex, Warnings &warnings)
{
    const CommitId id = storeCommit(database, {.name = commit.name}, warnings);
    database.execute(R"sql(
        UPDATE commits SET subject = coalesce(nullif(?, ''), subject),
            author = coalesce(nullif(?, ''), author), time = coalesce(?, time), fork_index = ?,
                           source_index = coalesce(?, source_index) WHERE id = ?)sql",
                     commit.subject, commit.author, commit.time, forkIndex, sourceIndex, id);
    database.execute(
        "INSERT OR IGNORE INTO stale_commits SELECT commit_id FROM runs WHERE commit_id = ?", id);
    return id;
}

} // namespace

std::optional<std::int64_t> sourceIndexOf(Database &database, std::string_view hash)
{
    return database.value<std::int64_t>("SELECT source_index FROM commits WHERE name = ?", hash);
}

void replaceMainLine(Database &database, std::int64_t keptCount, std::span<const Commit> commits,
                     Warnings &warnings)
{
    database.execute(R"sql(
        INSERT OR IGNORE INTO stale_commits
        SELECT id FROM commits WHERE source_index >= ? AND position IS NOT NULL)sql",
                     keptCount);
    if (database.execute("UPDATE commits SET source_index = NULL WHERE source_index >= ?",
                         keptCount)
        > 0)
        database.execute("UPDATE commits SET fork_index = NULL WHERE fork_index IS NOT NULL");
    std::int64_t index = keptCount;
    for (const Commit &commit : commits)
        storeSourceCommit(database, commit, index++, std::nullopt, warnings);
    // A branch that was fast-forwarded in part now forks later than it did.
    if (!commits.empty())
        database.execute("UPDATE commits SET fork_index = NULL WHERE id IN (SELECT commit_id FROM "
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
    const CommitId id = storeSourceCommit(database, inSource, std::nullopt, forkIndex, warnings);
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
