#pragma once

#include "model/base/Progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

struct PinMove
{
    /// The submodule's path within the repository that pins it.
    std::string path;
    std::string from;
    std::string to;
};

std::vector<PinMove> pinMovesBetween(const std::filesystem::path &repository,
                                     const std::string &before, const std::string &after,
                                     Progress &progress);

/// The commits that lead from a submodule's old pin to its new one, both included. The old pin
/// often has commits that the new one lacks, such as local fixes. So the path first goes back to
/// the merge base of the pins, and then forward.
struct PinPath
{
    std::vector<std::string> commits;
    /// The index of the merge base in `commits`.
    std::size_t mergeBaseIndex = 0;
};

/// Fetches the history between the pins if needed. Throws InputError if it cannot be had.
PinPath pathOf(const PinMove &move, const std::filesystem::path &submodule, Progress &progress);

/// The first-parent chain from `earlier` to `later`, oldest first and without `earlier`.
std::vector<std::string> commitsAfter(const std::filesystem::path &repository,
                                      const std::string &earlier, const std::string &later,
                                      Progress &progress);

} // namespace benchtrail
