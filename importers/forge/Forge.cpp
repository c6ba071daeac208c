#include "importers/forge/Forge.h"

#include "importers/text/Json.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {

namespace {

constexpr int mostPages = 100;
constexpr int unauthorized = 401;
constexpr int forbidden = 403;
constexpr int notFound = 404;

bool isSuccess(const HttpAnswer &answer)
{
    return answer.status / 100 == 2;
}

void readJson(const std::string &url, const std::string &body,
              const std::function<void(const Json &)> &read)
{
    const FileText file{"the answer to " + url, body};
    read(JsonDocument(file, 0).root());
}

std::string bodyOf(const std::string &markdown)
{
    return fmt::format("{{\"body\": {}}}", jsonString(markdown));
}

PullRequestState gitHubPullRequest(const Json &pull)
{
    return {static_cast<int>(pull.at("number").number()), pull.at("head").textOf("sha"),
            pull.at("base").textOf("ref")};
}

} // namespace

PullRequestState Forge::pullRequest(int number)
{
    PullRequestState state;
    call({.url = fmt::format("{}/{}/{}", m_job.apiProject, isGitHub() ? "pulls" : "merge_requests",
                             number)},
         [&](const Json &pull) {
             state = isGitHub() ? gitHubPullRequest(pull)
                                : PullRequestState{number, pull.textOf("sha"),
                                                   pull.textOf("target_branch")};
         });
    return state;
}

std::optional<PullRequestState> Forge::findPullRequest()
{
    std::optional<PullRequestState> found;
    forEachEntry({.url = m_job.apiProject + "/pulls",
                  .query = {{"head", m_job.branchOwner + ":" + m_job.branch}}},
                 [&](const Json &pull) {
                     if (const PullRequestState state = gitHubPullRequest(pull);
                         state.tip == m_job.tip)
                         found = state;
                 });
    return found;
}

std::optional<std::string> Forge::findComment(int pullRequest, const std::string &marker)
{
    const std::optional<std::string> account = ownAccount();
    std::optional<std::string> id;
    forEachEntry({.url = commentsPath(pullRequest)}, [&](const Json &comment) {
        // Anyone can paste the marker into a comment of their own.
        const std::optional<Json> author = comment.find(isGitHub() ? "user" : "author");
        const bool isOwn =
            author
            && (account ? author->labelOf("id") == *account : author->textOf("type") == "Bot");
        if (isOwn && !id && trimmed(comment.textOf("body")).ends_with(marker))
            id = comment.labelOf("id");
    });
    return id;
}

void Forge::postComment(int pullRequest, const std::string &markdown)
{
    call({.method = HttpMethod::Post,
          .url = commentsPath(pullRequest),
          .jsonBody = bodyOf(markdown)});
}

void Forge::updateComment(int pullRequest, const std::string &id, const std::string &markdown)
{
    call({.method = isGitHub() ? HttpMethod::Patch : HttpMethod::Put,
          .url = fmt::format(
              "{}/{}",
              isGitHub() ? m_job.apiProject + "/issues/comments" : commentsPath(pullRequest), id),
          .jsonBody = bodyOf(markdown)});
}

std::string Forge::commentsPath(int pullRequest) const
{
    return isGitHub() ? fmt::format("{}/issues/{}/comments", m_job.apiProject, pullRequest)
                      : fmt::format("{}/merge_requests/{}/notes", m_job.apiProject, pullRequest);
}

std::optional<std::string> Forge::ownAccount()
{
    std::optional<std::string> id;
    const Reader read = [&](const Json &user) { id = user.labelOf("id"); };
    const HttpAnswer answer = send({.url = "/user"});
    if (isSuccess(answer))
        readJson("/user", answer.body, read);
    else if (!isGitHub() || answer.status != forbidden)
        fail("/user", answer);
    return id;
}

HttpAnswer Forge::send(HttpRequest request)
{
    if (m_job.token.empty() || printable(m_job.token) != m_job.token)
        throw InputError(
            "There is no token for the API. Put one in the variable BENCHTRAIL_TOKEN.");
    request.url.insert(0, m_job.apiRoot);
    request.headers = {"Authorization: Bearer " + m_job.token,
                       isGitHub() ? "Accept: application/vnd.github+json"
                                  : "Accept: application/json"};
    return sendHttp(request, m_progress);
}

void Forge::fail(const std::string &path, const HttpAnswer &answer) const
{
    const bool mayLackRights =
        answer.status == unauthorized || answer.status == forbidden || answer.status == notFound;
    throw MachineError(
        fmt::format("{} answered {} to {}: {}{}", isGitHub() ? "GitHub" : "GitLab", answer.status,
                    path, elided(printable(trimmed(answer.body)), 300),
                    !mayLackRights || contains(lowerCase(answer.body), "rate limit") ? ""
                    : isGitHub() ? " The job needs the permission `pull-requests: write`."
                                 : " The token needs the scope `api`."));
}

void Forge::call(const HttpRequest &request, const Reader &read)
{
    const HttpAnswer answer = send(request);
    if (!isSuccess(answer))
        fail(request.url, answer);
    if (read)
        readJson(request.url, answer.body, read);
}

/// Requests pages until one is empty. A short page need not be the last, since a server may return
/// fewer entries than were requested.
void Forge::forEachEntry(HttpRequest request, const Reader &read)
{
    request.query.insert(request.query.end(), {{"per_page", "100"}, {"page", ""}});
    bool hasMore = true;
    for (int page = 1; hasMore && page <= mostPages; ++page) {
        request.query.back().second = std::to_string(page);
        call(request, [&](const Json &entries) {
            hasMore = entries.first().has_value();
            for (const Json entry : entries.items())
                read(entry);
        });
    }
}

} // namespace benchtrail
