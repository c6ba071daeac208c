#include "model/store/Commits.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/store/FindingCache.h"
#include "model/store/PointCache.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

constexpr std::string_view selectCommits = R"sql(
    SELECT c.id, c.name, c.subject, c.author, c.time, c.position,
           min(r.time), max(r.branch), max(r.pull_request), c.fork_index)sql";

Commit readCommit(const Query &query)
{
    Commit commit;
    query.into(commit.id, commit.name, commit.subject, commit.author, commit.time, commit.position,
               commit.firstRunTime, commit.branch, commit.pullRequest, commit.forkPosition);
    return commit;
}

struct Relative
{
    CommitId id{};
    std::string name;
    std::string shortestName;
};

/// The stored commits that `name` is a short form of.
std::vector<Relative> longerForms(Database &database, const std::string &name)
{
    std::vector<Relative> found;
    for (Query query = database.query(
             "SELECT id, name FROM commits WHERE name > ?1 AND name < ?1 || 'g' LIMIT 16", name);
         query.next();) {
        Relative relative;
        query.into(relative.id, relative.name);
        if (abbreviates(name, relative.name))
            found.push_back(relative);
    }
    return found;
}

/// The stored commits that share the first six digits of a hash.
std::vector<Relative> neighbours(Database &database, const std::string &hash)
{
    std::vector<Relative> found;
    if (!looksLikeHash(hash))
        return found;
    for (Query query = database.query(
             "SELECT id, name, shortest_name FROM commits WHERE name >= ?1 AND name < ?1 || 'g'",
             hash.substr(0, 6));
         query.next();) {
        Relative &relative = found.emplace_back();
        query.into(relative.id, relative.name, relative.shortestName);
    }
    return found;
}

std::string ambiguity(std::string_view name, std::string_view one, std::string_view other)
{
    return fmt::format("The hash {} is ambiguous: it begins both {} and {}.", name, one, other);
}

void noteShortForm(Database &database, CommitId id, const std::string &name)
{
    database.execute("UPDATE commits SET shortest_name = ?2 WHERE id = ?1 AND length(?2) < "
                     "length(coalesce(shortest_name, name))",
                     id, name);
}

CommitId findOrAdd(Database &database, const std::string &name, Warnings &warnings)
{
    if (const auto id = database.value<CommitId>("SELECT id FROM commits WHERE name = ?", name))
        return *id;

    const std::vector<Relative> longer = longerForms(database, name);
    if (longer.size() == 1) {
        noteShortForm(database, longer[0].id, name);
        return longer[0].id;
    }
    if (longer.size() > 1) {
        warnings.add("ambiguous hashes", ambiguity(name, longer[0].name, longer[1].name)
                                             + " Its results are kept apart from both.");
    }
    for (const Relative &neighbour : neighbours(database, name)) {
        if (longer.empty() && abbreviates(neighbour.name, name)
            && longerForms(database, neighbour.name).empty()) {
            database.execute("UPDATE commits SET name = ? WHERE id = ?", name, neighbour.id);
            noteShortForm(database, neighbour.id, neighbour.name);
            return neighbour.id;
        }
        if (abbreviates(neighbour.shortestName, name)) {
            warnings.add("ambiguous hashes", ambiguity(neighbour.shortestName, neighbour.name, name)
                                                 + " Its results were joined to the first.");
        }
    }
    database.execute("INSERT INTO commits (name) VALUES (?)", name);
    return CommitId{database.lastInsertedId()};
}

} // namespace

CommitId storeCommit(Database &database, const Commit &commit, Warnings &warnings)
{
    const CommitId id = findOrAdd(database, commit.name, warnings);
    if (commit.time || !commit.subject.empty() || !commit.author.empty()) {
        database.execute(R"sql(
            UPDATE commits SET subject = iif(subject = '', ?2, subject),
                               author = iif(author = '', ?3, author), time = coalesce(time, ?4)
            WHERE id = ?1)sql",
                         id, commit.subject, commit.author, commit.time);
    }
    return id;
}

void mergeCommits(Database &database, CommitId from, CommitId into)
{
    // A run that both already have stays behind, and goes with the commit.
    database.execute("UPDATE OR IGNORE runs SET commit_id = ?2, pins = NULL, is_placed_by_date = 0 "
                     "WHERE commit_id = ?1",
                     from, into);
    for (const SeriesId series : database.column<SeriesId>("SELECT id FROM series")) {
        database.execute(R"sql(
            UPDATE results SET commit_id = ?3 WHERE series_id = ?1 AND commit_id = ?2
                AND run_id IN (SELECT id FROM runs WHERE commit_id = ?3))sql",
                         series, from, into);
        database.execute("DELETE FROM results WHERE series_id = ? AND commit_id = ?", series, from);
    }
    for (const SeriesId series : database.column<SeriesId>("SELECT id FROM series")) {
        if (database.execute("DELETE FROM cached_points WHERE series_id = ? AND commit_id = ?",
                             series, from)
            > 0) {
            recomputePoint(database, series, into);
            recountPoints(database, series);
        }
    }
    database.execute("DELETE FROM runs WHERE commit_id = ?", from);
    database.execute("DELETE FROM commits WHERE id = ?", from);
    database.execute("INSERT OR IGNORE INTO stale_commits VALUES (?)", into);
    discardFindings(database);
}

std::optional<Commit> findCommit(Database &database, std::string_view revision)
{
    std::string name = normalCommitName(revision);
    if (const auto id = database.value<CommitId>("SELECT id FROM commits WHERE name = ?", name))
        return loadCommit(database, *id);
    if (const auto target = database.value<std::string>(
            "SELECT commit_name FROM refs WHERE name = ? ORDER BY is_tag DESC", revision))
        return *target == revision ? std::nullopt : findCommit(database, *target);

    const std::vector<Relative> longer = longerForms(database, name);
    if (longer.size() > 1)
        throw InputError(ambiguity(name, longer[0].name, longer[1].name) + " Give more digits.");
    if (longer.size() == 1)
        return loadCommit(database, longer[0].id);
    for (const Relative &neighbour : neighbours(database, name)) {
        if (abbreviates(neighbour.name, name))
            return loadCommit(database, neighbour.id);
    }
    return std::nullopt;
}

std::vector<Commit> loadCommitNames(Query query)
{
    std::vector<Commit> commits;
    while (query.next()) {
        Commit &commit = commits.emplace_back();
        query.into(commit.id, commit.name);
    }
    return commits;
}

Commit loadCommit(Database &database, CommitId id)
{
    Query query = database.query(
        fmt::format("{} FROM commits c LEFT JOIN runs r ON r.commit_id = c.id WHERE c.id = ?",
                    selectCommits),
        id);
    query.next();
    return readCommit(query);
}

Timeline loadTimeline(Database &database)
{
    std::multimap<std::string, std::string> tagsByCommit;
    for (Query query = database.query("SELECT commit_name, name FROM refs WHERE is_tag");
         query.next();)
        tagsByCommit.emplace(query.get<std::string>(0), query.get<std::string>(1));

    std::vector<Commit> commits;
    for (Query query = database.query(
             fmt::format("{} FROM runs r JOIN commits c ON c.id = r.commit_id GROUP BY r.commit_id",
                         selectCommits));
         query.next();) {
        Commit &commit = commits.emplace_back(readCommit(query));
        const auto [first, last] = tagsByCommit.equal_range(commit.name);
        for (auto tag = first; tag != last; ++tag)
            commit.tags.push_back(tag->second);
    }
    return {std::move(commits),
            readSetting<Order>(database, settings::order).value_or(Order::File)};
}

} // namespace benchtrail
