#pragma once

#include "importers/git/Repository.h"
#include "model/results/CommitFiles.h"

#include <optional>
#include <string>

namespace benchtrail {

/// Returns the files that the commit adds, changes or deletes against its first parent. Returns
/// nothing for a root commit, and if a shallow or partial clone lacks the objects.
std::optional<CommitFiles> filesChangedBy(const Repository &repository, const std::string &hash);

} // namespace benchtrail
