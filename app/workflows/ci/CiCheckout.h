#pragma once

#include "importers/forge/CiJob.h"
#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <set>

namespace benchtrail {

/// The clone that a CI job runs in. It usually starts out shallow and with a single branch.
class CiCheckout
{
public:
    /// Which file contents to fetch. `AsCloned` keeps the filter of a partial clone, which leaves
    /// contents out. `All` overrides that filter.
    enum class Files { AsCloned, All };

    CiCheckout(const std::filesystem::path &path, const CiJob &job, Progress &progress);

    const Repository &repository() const { return m_repository; }
    /// Fetches the full history of the checked-out commit and of each given branch that exists on
    /// the remote. It changes neither the working tree nor any local branch.
    void fetch(const std::set<std::string> &branches, Files files);
    bool hasBranch(const std::string &branch) const;
    /// Returns the commit that was measured. `stated` is the commit that the result files name, if
    /// any. It is trusted only if it is the pull request's tip or a merge of that tip.
    std::string builtCommit(const std::string &stated);
    /// Throws InputError if the follow-up job for a fork has checked out a commit that is not on
    /// the main branch. That job's token can write, so it must not run the fork's code.
    void refuseForkCheckout(const std::string &mainBranch) const;

private:
    /// Fetches the commit if the clone lacks it, and returns whether the clone now has it. Returns
    /// false for anything but a full hash.
    bool fetchIfMissing(const std::string &hash);

    Repository m_repository;
    const CiJob &m_job;
    Progress &m_progress;
};

} // namespace benchtrail
