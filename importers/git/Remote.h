#pragma once

#include "importers/git/Repository.h"
#include "model/base/Process.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

// All that touches the network goes through the git program, so that the user's credentials work.

/// The variables by which git points a hook at its repository. A git that inherits them works on
/// that repository, whichever folder it is given. `git rev-parse --local-env-vars` lists them.
std::vector<std::string> repositoryVariables();

/// Runs git in a repository, or with an empty path in none.
ProcessOutcome runGit(const std::filesystem::path &repository,
                      const std::vector<std::string> &arguments, std::string phase,
                      Progress &progress);

/// Throws InputError unless git would take it for the name of a branch.
void checkBranchName(const std::string &branch);

/// The bare repository, below a project's folder of mirrors, that stands in for a URL.
std::filesystem::path mirrorOf(const std::string &url, const std::filesystem::path &mirrors);
/// Brings one branch into the mirror, also after a forced push. Throws InputError with git's
/// reason.
void fetchIntoMirror(const std::string &url, const std::string &branch,
                     const std::filesystem::path &mirror, Progress &progress);
/// Updates what a clone knows of its origin, if it has one: one branch, or with none given all.
void fetchOrigin(const Repository &repository, const std::string &branch, Warnings &warnings,
                 Progress &progress);

std::vector<std::string> remoteBranches(const std::string &url, Progress &progress);

} // namespace benchtrail
