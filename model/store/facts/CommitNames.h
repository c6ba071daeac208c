#pragma once

#include "model/base/Warnings.h"
#include "model/results/Commit.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Finds the commit, joining a short hash to its long form, or adds it. An ambiguous hash is kept
/// as it is, with a warning.
CommitId storeCommitName(Database &database, const std::string &name, Warnings &warnings);

/// A commit by its name, a short or longer form of its hash, or a tag or branch of the source.
/// Throws InputError if that is ambiguous.
std::optional<CommitId> findCommitId(Database &database, std::string_view revision);

/// The stored commit that the source's tag of that name points to, else the name itself.
std::string withTagResolved(Database &database, const std::string &name);

/// Moves every run of `from` to `into`, once the source has shown that they are one commit.
void mergeCommits(Database &database, CommitId from, CommitId into);

} // namespace benchtrail
