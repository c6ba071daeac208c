#pragma once

#include <string>
#include <vector>

namespace benchtrail {

/// What a clone is to hold: a commit, perhaps with submodules at other commits than it pins.
struct TreeState
{
    struct Submodule
    {
        /// From the top of the outermost repository.
        std::string path;
        std::string commit;

        bool operator==(const Submodule &) const = default;
    };

    std::string commit;
    /// The outermost first.
    std::vector<Submodule> submodules;

    const std::string &innermostCommit() const
    {
        return submodules.empty() ? commit : submodules.back().commit;
    }
    std::string innermostPath() const { return submodules.empty() ? "" : submodules.back().path; }
    TreeState with(const std::string &path, const std::string &inner) const
    {
        TreeState state = *this;
        state.submodules.push_back({path, inner});
        return state;
    }
    bool operator==(const TreeState &) const = default;
};

} // namespace benchtrail
