#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Returns the pins that the source repository has at the commit, keyed by tag name.
Tags loadCommitPins(Database &database, CommitId commit, const Rules &rules);

enum class PinScope { DirtyCommits, AllCommits };

/// Compares each run's pins with its commit's, and its conditions with those of the other runs
/// there. The outcome decides which samples pool, so a run whose outcome changes is marked dirty.
void deriveRunPins(Database &database, const Rules &rules, PinScope scope);

} // namespace benchtrail
