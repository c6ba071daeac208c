#pragma once

#include "app/workflows/collect/FormerMachines.h"
#include "app/workflows/kernels/KernelAttachments.h"
#include "collectors/suites/Collector.h"
#include "importers/git/Repository.h"
#include "model/config/Project.h"
#include "model/results/Mapping.h"
#include "model/store/RunWriter.h"
#include "model/store/Store.h"

namespace benchtrail {

/// The repository whose code is measured: the project's `source`, else the one that contains the
/// project.
std::optional<Repository> findCheckout(const Project &project);

/// Where `collect` runs: in the project's folder if that is inside the checkout, else at the
/// checkout's top. The raw folder is not set yet.
Workplace workplaceOf(const Project &project, const std::optional<Repository> &checkout);

/// A new, unique path for a collection's raw output, beside the database.
std::filesystem::path newRawFolder(const Project &project, const std::string &suite);

/// Stores collected runs one by one, so that stopping loses none.
class Recorder
{
public:
    /// The arguments must outlive the recorder.
    Recorder(const Project &project, const std::optional<Repository> &checkout,
             const Mapping &mapping, Warnings &warnings, Progress &progress);

    /// `commit` is a hash of the checkout, a label, or empty.
    void store(const std::string &commit, Run &run);
    /// Renames the run's machine as store() would, by the user's flags and the names in the
    /// database.
    void nameMachine(Run &run);
    /// Attaches the files' kernels to the runs that were stored so far.
    void attachKernels(std::span<const KernelFile> files);
    /// Places the new commits in history, and updates the findings.
    void finish();

    /// If true, each GPU's own name is appended to the name given with --machine.
    bool hasSeveralGpus = false;

private:
    std::string machineOf(const Run &run) const;
    const std::string &branchOf(const std::string &commit);

    const Project &m_project;
    const std::optional<Repository> &m_checkout;
    const Mapping &m_mapping;
    Warnings &m_warnings;
    Progress &m_progress;
    /// Opened with the first run, so that a collection that finds no GPU leaves no database.
    std::optional<Store> m_store;
    std::optional<FormerMachines> m_formerMachines;
    std::map<std::string, std::string> m_branches;
    std::map<RunId, RunForKernels> m_stored;
};

} // namespace benchtrail
