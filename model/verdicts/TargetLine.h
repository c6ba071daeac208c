#pragma once

#include "model/results/Commit.h"
#include "model/results/Fork.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// The first-parent chain of a branch other than main, around its merge base with a head.
struct TargetLine
{
    std::string branch;
    std::string mergeBase;
    /// The head is itself a commit of the branch, and its parent stands for the merge base.
    bool hasHead = false;
    /// From the merge base back to the main line, which is left out. Those with no results have
    /// an id of 0.
    std::vector<Commit> before;
    /// Where the chain leaves the main line, if it does.
    std::optional<Fork> fork;
    /// The measured commits after the merge base, oldest first.
    std::vector<Commit> after;
};

} // namespace benchtrail
