#pragma once

#include "model/config/Rules.h"
#include "model/results/Commit.h"
#include "model/results/Fork.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

/// A commit by its name, a short or longer form of its hash, or a tag or branch of the source.
/// Throws InputError if that is ambiguous.
std::optional<Commit> findCommit(Store &store, std::string_view revision);
Commit loadCommit(Store &store, CommitId id);

/// The place of a commit on the stored first-parent chain, counted from its root.
std::optional<std::int64_t> sourceIndexOf(Store &store, std::string_view hash);
std::optional<Commit> commitAtSourceIndex(Store &store, std::int64_t index);
std::optional<Fork> loadFork(Store &store, CommitId commit);

/// What the source pins at the commit, by tag.
Tags loadCommitPins(Store &store, CommitId commit, const Rules &rules);

} // namespace benchtrail
