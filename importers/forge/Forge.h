#pragma once

#include "importers/forge/CiJob.h"
#include "importers/forge/Http.h"

#include <functional>
#include <optional>
#include <string>

namespace benchtrail {

class Json;

struct PullRequestState
{
    int number = 0;
    std::string tip;
    std::string targetBranch;
};

/// The few calls to GitHub's and GitLab's APIs that are needed to post a comment. On failure, each
/// throws an Error that names the cause and, if it is known, the remedy.
class Forge
{
public:
    Forge(const CiJob &job, Progress &progress) : m_job(job), m_progress(progress) {}

    PullRequestState pullRequest(int number);
    /// Finds the open pull request whose tip the job measured. GitHub does not tell a follow-up job
    /// which one that is.
    std::optional<PullRequestState> findPullRequest();
    /// Returns the id of the comment that ends with `marker` and was written by this token's
    /// account.
    std::optional<std::string> findComment(int pullRequest, const std::string &marker);
    void postComment(int pullRequest, const std::string &markdown);
    void updateComment(int pullRequest, const std::string &id, const std::string &markdown);

private:
    using Reader = std::function<void(const Json &)>;

    bool isGitHub() const { return m_job.forge == ForgeKind::GitHub; }
    std::string commentsPath(int pullRequest) const;
    /// Returns the id of the token's account. Returns nothing for a GitHub App's token, such as a
    /// workflow's, which is not allowed to look up its own account.
    std::optional<std::string> ownAccount();
    /// In the functions below, a request's URL is a path relative to the API's root.
    HttpAnswer send(HttpRequest request);
    [[noreturn]] void fail(const std::string &path, const HttpAnswer &answer) const;
    void call(const HttpRequest &request, const Reader &read = {});
    void forEachEntry(HttpRequest request, const Reader &read);

    const CiJob &m_job;
    Progress &m_progress;
};

} // namespace benchtrail
