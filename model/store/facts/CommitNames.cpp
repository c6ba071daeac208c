#include "model/store/facts/CommitNames.h"

#include "model/store/facts/Dirty.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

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

} // namespace

CommitId storeCommitName(Database &database, const std::string &name, Warnings &warnings)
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

std::optional<CommitId> findCommitId(Database &database, std::string_view revision)
{
    const std::string name = normalCommitName(revision);
    if (const auto id = database.value<CommitId>("SELECT id FROM commits WHERE name = ?", name))
        return id;
    if (const auto target = database.value<std::string>(
            "SELECT commit_name FROM refs WHERE name = ? ORDER BY is_tag DESC", revision))
        return *target == revision ? std::nullopt : findCommitId(database, *target);

    const std::vector<Relative> longer = longerForms(database, name);
    if (longer.size() > 1)
        throw InputError(ambiguity(name, longer[0].name, longer[1].name) + " Give more digits.");
    if (longer.size() == 1)
        return longer[0].id;
    for (const Relative &neighbour : neighbours(database, name)) {
        if (abbreviates(neighbour.name, name))
            return neighbour.id;
    }
    return std::nullopt;
}

std::vector<Commit> readCommitNames(Query query)
{
    std::vector<Commit> commits;
    while (query.next()) {
        Commit &commit = commits.emplace_back();
        query.into(commit.id, commit.name);
    }
    return commits;
}

std::string withTagResolved(Database &database, const std::string &name)
{
    return database
        .value<std::string>("SELECT commit_name FROM refs JOIN commits ON commits.name = "
                            "commit_name WHERE refs.name = ? AND is_tag",
                            name)
        .value_or(name);
}

void mergeCommits(Database &database, CommitId from, CommitId into)
{
    markDirty(database, from);
    // A run that both commits have is not moved, and is deleted with `from`.
    database.execute(
        "UPDATE OR IGNORE runs SET commit_id = ?, is_placed_by_date = 0 WHERE commit_id = ?", into,
        from);
    database.execute("DELETE FROM runs WHERE commit_id = ?", from);
    database.execute("DELETE FROM commits WHERE id = ?", from);
    markDirty(database, into);
}

} // namespace benchtrail
