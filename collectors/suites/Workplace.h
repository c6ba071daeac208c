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
    /// For compiled modules.
    std::filesystem::path scratch;
    /// For what is kept of each command.
    std::filesystem::path raw;
    std::string commit;
    /// The tree is a clone of our own, and not the user's checkout.
    bool isClone = false;

    /// Those that would lead a command in a clone back to the user's repository.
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
