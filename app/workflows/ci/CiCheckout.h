#pragma once

#include "importers/forge/CiJob.h"
#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <set>

namespace benchtrail {

/// The clone that a CI job runs in. It starts out shallow and with one branch, as a rule.
class CiCheckout
{
public:
    /// A partial clone leaves out the contents of files unless it is told otherwise.
    enum class Files { AsCloned, All };

    CiCheckout(const std::filesystem::path &path, const CiJob &job, Progress &progress);

    const Repository &repository() const { return m_repository; }
    /// Fetches the whole history of the checkout, and those of the branches that exist. It changes
    /// no file, and no branch but origin's.
    void fetch(const std::set<std::string> &branches, Files files);
    bool hasBranch(const std::string &branch) const;
    /// The commit that was measured. `stated` is the one that the results name, if any; it counts
    /// only if it is the pull request's tip or a merge of that.
    std::string builtCommit(const std::string &stated);
    /// Throws InputError if a job that may write has checked out anything but the main branch.
    void refuseForksFiles(const std::string &mainBranch) const;

private:
    bool hasOrFetches(const std::string &hash);

    Repository m_repository;
    const CiJob &m_job;
    Progress &m_progress;
};

} // namespace benchtrail
