#pragma once

#include "importers/ResultFile.h"
#include "model/results/Commit.h"

#include <vector>

namespace benchtrail {

/// Returns the commits of a main line, oldest first. The file is either a table with a column of
/// commits, or lines that each begin with a commit. The file's order is kept, unless its dates show
/// that it lists the newest commit first. Throws InputError with the line.
std::vector<Commit> readCommitList(const ResultFile &file);

} // namespace benchtrail
