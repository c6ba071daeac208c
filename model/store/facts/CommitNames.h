#pragma once

#include "model/base/Warnings.h"
#include "model/results/Commit.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Returns the id of the named commit, and adds the commit if it is new. A short hash and its long
/// form are one commit. An ambiguous short hash is stored as a separate commit, with a warning.
CommitId storeCommitName(Database &database, const std::string &name, Warnings &warnings);

/// Finds a commit by its name, a shorter or longer form of its hash, or a tag or branch of the
/// source repository. Throws InputError if the hash is ambiguous.
std::optional<CommitId> findCommitId(Database &database, std::string_view revision);

/// Reads commits, with only their id and name set, from a query for those two columns.
std::vector<Commit> readCommitNames(Query query);

/// If `name` is a tag of the source repository that points to a stored commit, returns that
/// commit's name. Otherwise returns `name`.
std::string withTagResolved(Database &database, const std::string &name);

/// Moves every run of `from` to `into` and deletes `from`. Call it when the two turn out to be the
/// same commit.
void mergeCommits(Database &database, CommitId from, CommitId into);

} // namespace benchtrail
