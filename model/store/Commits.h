#pragma once

#include "model/config/Rules.h"
#include "model/results/Commit.h"
#include "model/results/Fork.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Finds a commit by its name, a shorter or longer form of its hash, or a tag or branch of the
/// source repository. Throws InputError if the hash is ambiguous.
std::optional<Commit> findCommit(Store &store, std::string_view revision);
Commit loadCommit(Store &store, CommitId id);

/// Returns a commit's index on the stored first-parent chain, counted from the root commit.
std::optional<std::int64_t> sourceIndexOf(Store &store, std::string_view hash);
std::optional<Commit> commitAtSourceIndex(Store &store, std::int64_t index);
std::optional<Fork> loadFork(Store &store, CommitId commit);

/// Returns the pins that the source repository has at the commit, keyed by tag name.
Tags loadCommitPins(Store &store, CommitId commit, const Rules &rules);

} // namespace benchtrail
