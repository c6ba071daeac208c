#pragma once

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

    /// With the submodules of that commit. Gives why they could not be had, or nothing.
    std::string moveTo(const std::string &commit);

private:
    Worktree(std::filesystem::path folder, Progress &progress);

    std::filesystem::path m_source;
    std::filesystem::path m_folder;
    Progress &m_progress;
    int m_lock = -1;
};

/// What git prints, without the last newline. Throws InputError with git's reason.
std::string askGit(const std::filesystem::path &repository,
                   const std::vector<std::string> &arguments, Progress &progress);

} // namespace benchtrail
