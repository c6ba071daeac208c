#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/results/Fork.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Copies the main line and the refs into the database, reading only what is new, and remembers
/// the repository. An empty `mainBranch` means main, master or origin's default branch.
void copyMainLine(const Repository &source, const std::string &mainBranch, Store &store,
                  Warnings &warnings, Progress &progress);

/// Looks up in the source repository the measured commits that are off the main line or known only
/// by a label, and stores their hashes and fork points.
void placeMeasuredCommits(const Repository &source, Store &store, Warnings &warnings);

/// Returns the point at which a commit forked from the stored main line, if that is known.
std::optional<Fork> findFork(const Repository &source, Store &store, const std::string &hash);

/// Returns the branch, if any, that has more measured commits of its own than the main line has.
/// Such a branch suggests that main_branch should be set.
std::optional<std::string> branchWithResults(const Repository &source, Store &store);

} // namespace benchtrail
