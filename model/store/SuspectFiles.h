#pragma once

#include "model/results/Commit.h"
#include "model/results/CommitFiles.h"
#include "model/store/Store.h"

#include <optional>
#include <vector>

namespace benchtrail {

/// Returns the source commits that could have caused a step, and whose changed files are not stored
/// yet. Only the newest `perStep` commits of each step's range are considered.
std::vector<Commit> loadSuspectsLackingFiles(Store &store, std::int64_t perStep);
/// Needs a Store::Writing.
void storeCommitFiles(Store &store, const Commit &commit, const CommitFiles &files);
std::optional<CommitFiles> loadCommitFiles(Store &store, CommitId commit);

} // namespace benchtrail
