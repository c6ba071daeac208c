#pragma once

#include "collectors/revisions/TreeState.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"

#include <filesystem>
#include <set>
#include <string>

namespace benchtrail {

/// A checkout of our own. It is a clone that borrows the source's objects, so that unlike
/// `git worktree` it leaves no trace in the user's repository. Untracked files, such as a build
/// folder, stay from one commit to the next.
class Worktree
{
public:
    /// Locks the folder until the object is destroyed. Throws MachineError if another process has
    /// it.
    Worktree(const std::filesystem::path &source, std::filesystem::path folder, Warnings &warnings,
             Progress &progress);
    Worktree(const Worktree &) = delete;
    Worktree &operator=(const Worktree &) = delete;
    ~Worktree();

    const std::filesystem::path &folder() const { return m_folder; }
    /// Checks the state out, with its submodules. They come from the user's checkout where it has
    /// the commit, and else from their URL. Returns why a submodule could not be checked out, or an
    /// empty string.
    std::string moveTo(const TreeState &state);

private:
    Worktree(std::filesystem::path folder, Warnings &warnings, Progress &progress);

    /// Fetches a submodule from its URL, and returns whether it is now checked out. A failure is
    /// only a warning if the user's own checkout does without the submodule (`isLeftOut`).
    bool fetchSubmodule(const std::filesystem::path &outer, const std::string &inner,
                        bool isLeftOut);

    /// Checks out, recursively, the submodules of the repository at `path` within the clone.
    /// `source` is the user's copy of that repository, or empty.
    void moveSubmodules(const std::filesystem::path &path, const std::filesystem::path &source,
                        const TreeState &state);

    std::filesystem::path m_source;
    std::filesystem::path m_folder;
    Warnings &m_warnings;
    Progress &m_progress;
    /// The submodules that stay empty, so that each step does not try their URLs again.
    std::set<std::filesystem::path> m_unreachable;
    int m_lock = -1;
};

} // namespace benchtrail
