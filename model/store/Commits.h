#pragma once

#include "model/base/Warnings.h"
#include "model/results/Timeline.h"
#include "model/store/Database.h"

namespace benchtrail {

/// Finds the commit, joining a short hash to its long form, or adds it. Fills in whatever is not
/// yet known of it. An ambiguous hash is kept as it is, with a warning.
CommitId storeCommit(Database &database, const Commit &commit, Warnings &warnings);

/// Moves every run of `from` to `into`, once the source has shown that they are one commit.
void mergeCommits(Database &database, CommitId from, CommitId into);

/// A commit by its name, a short or longer form of its hash, or a tag or branch of the source.
/// Throws InputError if that is ambiguous.
std::optional<Commit> findCommit(Database &database, std::string_view revision);

/// From a query for ids and names.
std::vector<Commit> loadCommitNames(Query query);

Commit loadCommit(Database &database, CommitId id);
Timeline loadTimeline(Database &database);

} // namespace benchtrail
