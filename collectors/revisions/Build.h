#pragma once

#include "collectors/revisions/Worktree.h"
#include "collectors/suites/Collector.h"
#include "model/kernels/KernelSide.h"

namespace benchtrail {

/// Stores a run, and may rename its machine. A run whose state overrides a submodule's pin is only
/// renamed, since it measures no real commit.
using RunStore = std::function<void(const TreeState &state, Run &run)>;

/// One side of a comparison: a worktree and a build folder that move from commit to commit.
class Build
{
public:
    /// `job` describes the user's checkout of `source`. The build works with a copy of the job
    /// whose paths lie below `folder`.
    Build(const CollectJob &job, const std::filesystem::path &source,
          const std::filesystem::path &folder, RunStore store);

    /// Checks out, prepares and compiles. Returns why the commit does not build, or an empty
    /// string.
    std::string moveTo(const TreeState &state);
    /// What is built now. Empty unless the last moveTo() succeeded.
    const std::optional<TreeState> &state() const { return m_state; }
    const std::filesystem::path &tree() const { return m_tree.folder(); }
    /// Measures only this benchmark from now on, if the suite can run its benchmarks separately.
    void narrowTo(const std::string &benchmark) { m_options.only = {benchmark}; }

    /// The exact metrics that compiling gave, such as dispatches and size.
    const std::vector<Run> &compiled() const { return m_compiled; }
    /// The kernels of the compiled modules, and of the files in the suite's `binaries`.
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
