#pragma once

#include <string>
#include <vector>

namespace benchtrail {

/// What to check out: a commit, and any submodules that are to be at another commit than it pins.
struct TreeState
{
    struct Submodule
    {
        /// The path from the top of the outermost repository.
        std::string path;
        std::string commit;

        bool operator==(const Submodule &) const = default;
    };

    std::string commit;
    /// The overridden pins. Each submodule lies inside the one before it.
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
