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

/// The few calls of GitHub's and GitLab's APIs that a comment needs. Each throws an Error that
/// names the cause, and the remedy where that is known.
class Forge
{
public:
    Forge(const CiJob &job, Progress &progress) : m_job(job), m_progress(progress) {}

    PullRequestState pullRequest(int number);
    /// The open one whose tip the job measured. GitHub does not tell a follow-up which that is.
    std::optional<PullRequestState> findPullRequest();
    /// The id of the comment that ends with the marker, and that this token's account wrote.
    std::optional<std::string> findComment(int pullRequest, const std::string &marker);
    void postComment(int pullRequest, const std::string &markdown);
    void updateComment(int pullRequest, const std::string &id, const std::string &markdown);

private:
    using Reader = std::function<void(const Json &)>;

    bool isGitHub() const { return m_job.forge == ForgeKind::GitHub; }
    std::string commentsPath(int pullRequest) const;
    /// Nothing for a GitHub App's token, such as a workflow's, which may not ask who it is.
    std::optional<std::string> ownAccount();
    /// Here a request's URL is a path below the API's root.
    HttpAnswer send(HttpRequest request);
    [[noreturn]] void fail(const std::string &path, const HttpAnswer &answer) const;
    void call(const HttpRequest &request, const Reader &read = {});
    void forEachEntry(HttpRequest request, const Reader &read);

    const CiJob &m_job;
    Progress &m_progress;
};

} // namespace benchtrail
