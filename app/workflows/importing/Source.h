#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Returns the path of the config's source repository, or else of the one last used. Empty if there
/// is neither.
std::filesystem::path sourcePathOf(const Project &project, Store &store);

/// Opens the source repository (`named`, else the config's, else the one last used) and copies its
/// new main-line commits into the database. If `named` cannot be read, it throws. For the others it
/// only warns, because the database still has their earlier commits.
std::optional<Repository> followSource(const std::filesystem::path &named, const Project &project,
                                       Store &store, Warnings &warnings, Progress &progress);

/// Copies the positions, pins and goldens of the measured commits from the source repository.
void copySourceFacts(const Repository &source, const Project &project, Store &store,
                     Warnings &warnings, Progress &progress);

/// Returns the hash that `--commit REV` refers to, or REV itself if it is a label. HEAD is never
/// treated as a label: if it cannot be resolved, InputError is thrown.
std::string resolveCommitFlag(const std::string &revision, const std::optional<Repository> &source);

} // namespace benchtrail
