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
    /// True when the head is itself a commit of the branch. Its parent then serves as the merge
    /// base.
    bool hasHead = false;
    /// The commits from the merge base back to the main line, without the main line's own. A commit
    /// with no results has an id of 0.
    std::vector<Commit> before;
    /// Where the chain leaves the main line, if it does.
    std::optional<Fork> fork;
    /// The measured commits after the merge base, oldest first.
    std::vector<Commit> after;
};

} // namespace benchtrail
