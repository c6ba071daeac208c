#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// What the source pins at the commit, by tag.
Tags loadCommitPins(Database &database, CommitId commit, const Rules &rules);

enum class PinScope { DirtyCommits, AllCommits };

/// Checks the pins of runs against those of their commits, and their conditions against one
/// another. A run whose outcome changes is marked dirty, since that decides which samples pool.
void deriveRunPins(Database &database, const Rules &rules, PinScope scope);

} // namespace benchtrail
