#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Returns the pins of a commit, keyed by tag name. Each is a submodule's hash or a file's text.
Tags pinsInSource(const Repository &source, const std::string &commit, const Rules &rules);

/// Stores the pins of those measured commits for which the database has none yet.
void copyPins(const Repository &source, const Rules &rules, Store &store);

/// Copies the changes of the goldens along the main line, from the first measured commit on.
void copyGoldenHistory(const Repository &source, const Project &project, Store &store,
                       Progress &progress);

/// Stores which files the suspect commits of each step change. The findings must be up to date.
void copySuspectFiles(const Repository &source, Store &store, Progress &progress);

} // namespace benchtrail
