#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Run.h"
#include "model/store/Store.h"

namespace benchtrail {

/// What the source pins at a commit, by tag: a submodule's commit, or the text of a file.
Tags pinsInSource(const Repository &source, const std::string &commit, const Rules &rules);

/// Copies the pins of the measured commits that lack them.
void copyPins(const Repository &source, const Rules &rules, Store &store);

/// Copies the changes of the goldens along the main line, from the first measured commit on.
void copyGoldenHistory(const Repository &source, const Project &project, Store &store,
                       Progress &progress);

/// Copies what the suspects of each step change. The findings must be up to date.
void copySuspectFiles(const Repository &source, Store &store, Progress &progress);

} // namespace benchtrail
