#include "app/workflows/ci/CiCheckout.h"

#include "importers/git/Pushing.h"
#include "importers/git/Remote.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

CiCheckout::CiCheckout(const std::filesystem::path &path, const CiJob &job, Progress &progress)
    : m_repository(path), m_job(job), m_progress(progress)
{
    if (m_repository.remoteUrl("origin").empty())
        throw InputError(fmt::format("{} has no remote named origin. `benchtrail ci` runs in a "
                                     "clone of the repository that is built.",
                                     path.string()));
}

void CiCheckout::fetch(const std::set<std::string> &branches, Files files)
{
    std::vector<std::string> refspecs;
    for (const std::string &branch : branches) {
        checkBranchName(branch);
        if (remoteTip(m_repository, m_job.remote, branch, m_progress))
            refspecs.push_back(fmt::format("+refs/heads/{0}:refs/remotes/origin/{0}", branch));
    }
    const auto run = [&](const std::string &remote, const std::vector<std::string> &wanted) {
        std::vector<std::string> arguments = {"fetch", "--quiet", "--no-recurse-submodules"};
        if (files == Files::All)
            arguments.emplace_back("--no-filter");
        if (m_repository.isShallow())
            arguments.emplace_back("--unshallow");
        arguments.insert(arguments.end(), {"--", remote});
        arguments.insert(arguments.end(), wanted.begin(), wanted.end());
        const ProcessOutcome outcome =
            runGit(m_repository.path(), arguments, "Fetching", m_progress);
        if (!outcome.succeeded())
            throw RemoteError("The history could not be fetched. git " + outcome.describeFailure());
    };
    if (!refspecs.empty())
        run(m_job.remote, refspecs);
    // If the clone is still shallow, the checked-out commit is on none of those branches, so fetch
    // its history too.
    if (const std::optional<std::string> head = m_repository.resolve("HEAD");
        head && m_repository.isShallow())
        run("origin", {*head});
}

bool CiCheckout::hasBranch(const std::string &branch) const
{
    return m_repository.resolve("refs/remotes/origin/" + branch).has_value();
}

bool CiCheckout::fetchIfMissing(const std::string &hash)
{
    constexpr std::size_t fullLength = 40;
    if (hash.size() != fullLength || !looksLikeHash(hash))
        return false;
    if (!m_repository.commit(hash))
        runGit(
            m_repository.path(),
            {"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", m_job.remote, hash},
            "Fetching", m_progress);
    return m_repository.commit(hash).has_value();
}

std::string CiCheckout::builtCommit(const std::string &stated)
{
    const std::string head = m_repository.resolve("HEAD").value_or("");
    if (m_job.isFollowUp && !fetchIfMissing(m_job.tip))
        throw RemoteError(
            fmt::format("The commit {} could not be fetched from origin.", m_job.tip));
    if (m_job.event == CiEvent::PullRequest && !m_job.tip.empty()) {
        if (isSameCommit(stated, m_job.tip))
            return m_job.tip;
        if (fetchIfMissing(stated)
            && std::ranges::count(m_repository.commit(stated).value().parents, m_job.tip) > 0)
            return stated;
    }
    return m_job.isFollowUp ? m_job.tip : head;
}

void CiCheckout::refuseForkCheckout(const std::string &mainBranch) const
{
    const std::string head = m_repository.resolve("HEAD").value_or("");
    const std::string main =
        m_repository.resolve("refs/remotes/origin/" + mainBranch).value_or(head);
    if (m_job.isFollowUp && m_job.isFork && head != main && !m_repository.isAncestor(head, main))
        throw InputError(
            "This job has a token that may write, and its checkout is not of the main branch. "
            "Never check out a fork's code here: leave `ref` out of actions/checkout.");
}

} // namespace benchtrail
