#pragma once

#include "importers/git/Repository.h"
#include "model/base/Process.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

// Every network operation runs the git program, so that the user's credentials work.

/// The environment variables that git sets to point a hook at its repository. A git process that
/// inherits them works on that repository, whichever folder it is given. `git rev-parse
/// --local-env-vars` lists them.
std::vector<std::string> repositoryVariables();

/// Runs git in a repository. Pass an empty path for a command that needs none.
ProcessOutcome runGit(const std::filesystem::path &repository,
                      const std::vector<std::string> &arguments, std::string phase,
                      Progress &progress);

/// Throws InputError if git would not accept this as the name of a branch.
void checkBranchName(const std::string &branch);

/// Returns the path, below the project's `mirrors` folder, of the bare repository that mirrors a
/// URL.
std::filesystem::path mirrorOf(const std::string &url, const std::filesystem::path &mirrors);
/// Fetches one branch into the mirror, even if it was force-pushed. Throws InputError with git's
/// message.
void fetchIntoMirror(const std::string &url, const std::string &branch,
                     const std::filesystem::path &mirror, Progress &progress);
/// Fetches one branch from the clone's origin, or all branches if `branch` is empty. It does
/// nothing if there is no origin, and only warns if the fetch fails.
void fetchOrigin(const Repository &repository, const std::string &branch, Warnings &warnings,
                 Progress &progress);

std::vector<std::string> remoteBranches(const std::string &url, Progress &progress);

} // namespace benchtrail
