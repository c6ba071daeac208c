#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

/// Runs git, and returns its trimmed output. Throws InputError with git's message if it fails.
std::string askGit(const std::filesystem::path &repository,
                   const std::vector<std::string> &arguments, Progress &progress);

/// The paths of the submodules that a checkout's index has, whether they are checked out or not.
std::vector<std::string> submodulesOf(const std::filesystem::path &checkout, Progress &progress);

/// The uncommitted changes to tracked files, as a patch, in the checkout and in its submodules at
/// every depth. Nothing in the checkout is written.
std::string uncommittedChanges(const std::filesystem::path &checkout, Progress &progress);

} // namespace benchtrail
