#pragma once

#include "model/results/Commit.h"
#include "model/results/CommitFiles.h"
#include "model/store/Store.h"

#include <optional>
#include <vector>

namespace benchtrail {

/// The commits of the source that could have caused a step, and whose files are not stored yet. Of
/// a long range, only the newest `perStep`.
std::vector<Commit> loadSuspectsLackingFiles(Store &store, std::int64_t perStep);
/// Needs a Store::Writing.
void storeCommitFiles(Store &store, const Commit &commit, const CommitFiles &files);
std::optional<CommitFiles> loadCommitFiles(Store &store, CommitId commit);

} // namespace benchtrail
