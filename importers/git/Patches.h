#pragma once

#include "importers/git/Repository.h"
#include "model/answers/CommitChanges.h"

namespace benchtrail {

/// Fills in the commit's diff against its first parent. Throws InputError if the repository lacks
/// that parent or its files.
void addPatches(const Repository &repository, const std::string &hash, CommitChanges &changes);

} // namespace benchtrail
