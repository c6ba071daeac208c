#pragma once

#include "collectors/revisions/TreeState.h"
#include "model/base/Progress.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

/// A checkout of our own. It is a clone that borrows the source's objects, so that unlike
/// `git worktree` it leaves no trace in the user's repository. Untracked files, such as a build
/// folder, stay from one commit to the next.
class Worktree
{
public:
    /// Holds the folder against other processes while it lives.
    Worktree(const std::filesystem::path &source, std::filesystem::path folder, Progress &progress);
    Worktree(const Worktree &) = delete;
    Worktree &operator=(const Worktree &) = delete;
    ~Worktree();

    const std::filesystem::path &folder() const { return m_folder; }
    /// With its submodules, which come from the user's checkout where that has them, and else from
    /// their address. Gives why they could not be had, or nothing.
    std::string moveTo(const TreeState &state);

private:
    Worktree(std::filesystem::path folder, Progress &progress);

    /// `path` leads to a repository within the clone, and `source` is the user's copy of that, if
    /// any.
    void moveSubmodules(const std::filesystem::path &path, const std::filesystem::path &source,
                        const TreeState &state);

    std::filesystem::path m_source;
    std::filesystem::path m_folder;
    Progress &m_progress;
    int m_lock = -1;
};

/// What git prints, without the last newline. Throws InputError with git's reason.
std::string askGit(const std::filesystem::path &repository,
                   const std::vector<std::string> &arguments, Progress &progress);

} // namespace benchtrail
