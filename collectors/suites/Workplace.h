#pragma once

#include "model/config/Suites.h"

#include <filesystem>

namespace benchtrail {

/// Where a suite runs: in the user's checkout, or in a worktree of another revision.
struct Workplace
{
    /// The commands' current folder, and what relative paths start from.
    std::filesystem::path folder;
    std::filesystem::path tree;
    std::filesystem::path build;
    std::filesystem::path project;
    /// The folder for compiled modules.
    std::filesystem::path scratch;
    /// The folder for each command's output and log.
    std::filesystem::path raw;
    std::string commit;
    /// True if `tree` is one of our clones, and not the user's checkout.
    bool isClone = false;

    /// The environment variables to remove for a command. In a clone these are git's, such as the
    /// GIT_DIR that a hook inherits, which would point the command at the user's repository.
    Words hiddenVariables() const;
    /// Replaces {tree}, {build}, {project} and {commit}.
    std::string expand(std::string word) const;
    Words expand(Words words) const;
    std::filesystem::path pathOf(const std::string &written) const;
    /// A name in the raw folder that no file has, with no extension yet.
    std::filesystem::path newRawName(std::string_view label) const;
};

std::string replaced(std::string text, std::string_view part, std::string_view with);

/// Letters, digits and dots, with a dash for each run of anything else.
std::string slugOf(std::string_view text);

} // namespace benchtrail
