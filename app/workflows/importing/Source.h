#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/store/Store.h"

namespace benchtrail {

/// The config's source repository, else the one last used; empty with neither.
std::filesystem::path sourcePathOf(const Project &project, Store &store);

/// Opens the source repository (the one named, else the config's, else the one last used) and
/// copies what is new on its main line. Only one that was named must be there: the database stands
/// in for the others.
std::optional<Repository> followSource(const std::filesystem::path &named, const Project &project,
                                       Store &store, Warnings &warnings, Progress &progress);

/// Copies what the source says of the measured commits: their places, pins and goldens.
void copySourceFacts(const Repository &source, const Project &project, Store &store,
                     Warnings &warnings, Progress &progress);

/// The hash that `--commit REV` means, or the label itself. HEAD is never taken for a label.
std::string resolveCommitFlag(const std::string &revision, const std::optional<Repository> &source);

} // namespace benchtrail
