#pragma once

#include "importers/ResultFile.h"
#include "model/results/Commit.h"

#include <vector>

namespace benchtrail {

/// The commits of a main line, oldest first, from a table with a column of commits or from lines
/// that each begin with one. The file's own order holds, unless its dates show it to be newest
/// first. Throws InputError with the line.
std::vector<Commit> readCommitList(const ResultFile &file);

} // namespace benchtrail
