#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

struct PinMove
{
    /// Within the repository that pins it.
    std::string path;
    std::string from;
    std::string to;
};

std::vector<PinMove> pinMovesBetween(const std::filesystem::path &repository,
                                     const std::string &before, const std::string &after,
                                     Progress &progress);

/// The commits that lead from one pin to the other, both included. A pin often carries commits of
/// its own that the next one lacks, so the way first goes back to the commit that they share.
struct PinPath
{
    std::vector<std::string> commits;
    /// The index of that shared commit.
    std::size_t turn = 0;
};

/// Throws InputError if the submodule lacks their history.
PinPath pathOf(const PinMove &move, const std::filesystem::path &submodule, Progress &progress);

/// The first parents that lead from a commit to a later one, oldest first and without the earlier.
std::vector<std::string> commitsAfter(const std::filesystem::path &repository,
                                      const std::string &earlier, const std::string &later,
                                      Progress &progress);

} // namespace benchtrail
