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

/// Looks up the measured commits that are off the main line or known only by a label.
void placeMeasuredCommits(const Repository &source, Store &store, Warnings &warnings);

/// Where a commit of the source meets the stored main line, if it does.
std::optional<Fork> findFork(const Repository &source, Store &store, const std::string &hash);

/// The branch whose own commits have far more results than the main line has, if there is one.
std::optional<std::string> branchWithResults(const Repository &source, Store &store);

} // namespace benchtrail
