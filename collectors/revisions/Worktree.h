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
    /// Locks the folder until the object is destroyed. Throws MachineError if another process has
    /// it.
    Worktree(const std::filesystem::path &source, std::filesystem::path folder, Progress &progress);
    Worktree(const Worktree &) = delete;
    Worktree &operator=(const Worktree &) = delete;
    ~Worktree();

    const std::filesystem::path &folder() const { return m_folder; }
    /// Checks the state out, with its submodules. They come from the user's checkout where it has
    /// the commit, and else from their URL. Returns why a submodule could not be checked out, or an
    /// empty string.
    std::string moveTo(const TreeState &state);

private:
    Worktree(std::filesystem::path folder, Progress &progress);

    /// Checks out, recursively, the submodules of the repository at `path` within the clone.
    /// `source` is the user's copy of that repository, or empty.
    void moveSubmodules(const std::filesystem::path &path, const std::filesystem::path &source,
                        const TreeState &state);

    std::filesystem::path m_source;
    std::filesystem::path m_folder;
    Progress &m_progress;
    int m_lock = -1;
};

/// Runs git, and returns its trimmed output. Throws InputError with git's message if it fails.
std::string askGit(const std::filesystem::path &repository,
                   const std::vector<std::string> &arguments, Progress &progress);

} // namespace benchtrail
