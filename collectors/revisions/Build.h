#pragma once

#include "collectors/revisions/Worktree.h"
#include "collectors/suites/Collector.h"
#include "model/kernels/KernelSide.h"

namespace benchtrail {

/// Stores a run, unless a submodule was moved for it. It may rename the run's machine.
using RunStore = std::function<void(const TreeState &state, Run &run)>;

/// One side of a comparison: a worktree and a build folder that move from commit to commit.
class Build
{
public:
    /// `job` is in the user's checkout of `source`; this build gets the like of it below `folder`.
    Build(const CollectJob &job, const std::filesystem::path &source,
          const std::filesystem::path &folder, RunStore store);

    /// Checks out, prepares and compiles. Gives why the commit does not build, or nothing.
    std::string moveTo(const TreeState &state);
    /// Nothing unless the last move succeeded.
    const std::optional<TreeState> &state() const { return m_state; }
    const std::filesystem::path &tree() const { return m_tree.folder(); }
    /// From now on, nothing else is measured where the suite allows that.
    void narrowTo(const std::string &benchmark) { m_options.only = {benchmark}; }

    /// The exact metrics of compiling.
    const std::vector<Run> &compiled() const { return m_compiled; }
    /// What was compiled, and the suite's binaries.
    const KernelSide &kernels() const { return m_kernels; }
    std::vector<Run> time();

private:
    std::string prepare() const;
    void readKernels();
    RunReceiver keepIn(std::vector<Run> &runs);

    CollectOptions m_options;
    CollectJob m_job;
    RunStore m_store;
    Worktree m_tree;
    std::unique_ptr<Collector> m_collector;
    Tags m_pins;
    std::vector<Run> m_compiled;
    KernelSide m_kernels;
    std::optional<TreeState> m_state;
};

} // namespace benchtrail
