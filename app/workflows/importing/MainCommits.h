#pragma once

#include "model/base/Warnings.h"
#include "model/store/Store.h"

#include <filesystem>

namespace benchtrail {

/// Makes the listed commits the main line, in place of a source repository's. With no file named,
/// reads again the one last used, if that is still there and no repository has replaced it.
void followMainCommits(const std::filesystem::path &named, Store &store, Warnings &warnings);

/// A list with no dates is taken to be oldest first, which is not how git prints one.
void warnIfListLooksReversed(const std::filesystem::path &list, Store &store, Warnings &warnings);

} // namespace benchtrail
