#pragma once

#include "importers/git/Repository.h"
#include "model/results/CommitFiles.h"

#include <optional>
#include <string>

namespace benchtrail {

/// What the commit adds, changes and deletes. Nothing where a shallow or partial clone cannot tell.
std::optional<CommitFiles> filesChangedBy(const Repository &repository, const std::string &hash);

} // namespace benchtrail
