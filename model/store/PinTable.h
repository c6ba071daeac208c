#pragma once

#include "model/base/Warnings.h"
#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/Database.h"

namespace benchtrail {

// The functions that write expect the caller's transaction.

/// Measured commits of the source of which the database does not yet know what they hold there.
std::vector<Commit> loadCommitsLackingPin(Database &database, const std::string &path);
void storeCommitPin(Database &database, CommitId commit, const std::string &path,
                    const std::string &value);

/// What the source pins at the commit, by tag.
Tags loadCommitPins(Database &database, CommitId commit, const Rules &rules);

/// Checks the pins of runs that are new, or whose commit's pins are, and parts what must not pool.
void checkRunPins(Database &database, const Rules &rules, bool haveRulesChanged);

/// Names the runs, from `firstRun` on, that contradict the pin at their commit.
void warnOfContradictedPins(Database &database, std::int64_t firstRun, Warnings &warnings);

} // namespace benchtrail
