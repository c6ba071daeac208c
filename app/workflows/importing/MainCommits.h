#pragma once

#include "model/base/Warnings.h"
#include "model/store/Store.h"

#include <filesystem>

namespace benchtrail {

/// Makes the commits listed in a file the main line, in place of a source repository's. If `named`
/// is empty, it rereads the list last used, provided that the file still exists and no repository
/// has replaced it.
void followMainCommits(const std::filesystem::path &named, Store &store, Warnings &warnings);

/// Warns if most listed commits were measured in the opposite order. A list without dates is read
/// as oldest first, but git prints the newest first by default.
void warnIfListLooksReversed(const std::filesystem::path &list, Store &store, Warnings &warnings);

} // namespace benchtrail
