#include "importers/forge/CiJob.h"

#include "importers/text/Json.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <cstdlib>

namespace benchtrail {

namespace {

std::string variable(const char *name, const std::string &fallback = {})
{
    const char *value = std::getenv(name);
    return value && *value ? value : fallback;
}

/// Returns the text at a path of nested keys, or an empty string if a key is absent. For example,
/// the repository of a deleted fork is absent.
std::string textAt(Json json, std::initializer_list<std::string_view> path)
{
    for (const std::string_view key : path) {
        const std::optional<Json> member = json.find(key);
        if (!member)
            return {};
        json = *member;
    }
    return std::string(json.spelling());
}

std::optional<int> numberOf(const std::string &text)
{
    const std::optional<double> number = parseNumber(text);
    return number >= 1 && number < 1e9 ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::string after(std::string_view prefix, const std::string &text)
{
    return text.starts_with(prefix) ? text.substr(prefix.size()) : "";
}

void addValues(Json json, std::vector<std::string> &values)
{
    if (json.is(JsonType::Object) || json.is(JsonType::Array)) {
        for (const Json child : json.is(JsonType::Object) ? json.members() : json.items())
            addValues(child, values);
    } else if (json.is(JsonType::String) || json.is(JsonType::Number)) {
        values.push_back(textAt(json, {}));
    }
}

/// GitHub has no variable for the matrix, so benchtrail's action passes it in BENCHTRAIL_MATRIX.
std::string gitHubMatrixLabel()
{
    const FileText matrix{"BENCHTRAIL_MATRIX", variable("BENCHTRAIL_MATRIX")};
    std::vector<std::string> values;
    if (trimmed(matrix.text).starts_with('{'))
        addValues(JsonDocument(matrix, 0).root(), values);
    return joined(values, "-");
}

void readPullRequest(Json pull, const std::string &repository, CiJob &job)
{
    job.event = CiEvent::PullRequest;
    job.pullRequest = numberOf(textAt(pull, {"number"}));
    job.branch = textAt(pull, {"head", "ref"});
    job.tip = textAt(pull, {"head", "sha"});
    job.targetBranch = textAt(pull, {"base", "ref"});
    job.isFork = textAt(pull, {"head", "repo", "full_name"}) != repository;
}

void readWorkflowRun(Json run, const std::string &repository, CiJob &job)
{
    const std::string conclusion = run.textOf("conclusion");
    job.isFollowUp = true;
    job.isFork = textAt(run, {"head_repository", "full_name"}) != repository;
    job.event = conclusion != "success" && conclusion != "failure" && conclusion != "timed_out"
                    ? CiEvent::NothingRan
                : job.isFork || run.textOf("event").starts_with("pull_request")
                    ? CiEvent::PullRequest
                    : CiEvent::Push;
    job.branch = run.textOf("head_branch");
    job.tip = run.textOf("head_sha");
    job.branchOwner = textAt(run, {"head_repository", "owner", "login"});
    job.webAddress = run.textOf("html_url");
}

CiJob gitHubJob()
{
    const std::string repository = variable("GITHUB_REPOSITORY");
    const std::string name = variable("GITHUB_EVENT_NAME");
    const std::string path = variable("GITHUB_EVENT_PATH");
    const FileText file{path, path.empty() ? "{}" : readFile(path)};
    const JsonDocument document(file, 0);
    const Json event = document.root();
    CiJob job{.forge = ForgeKind::GitHub,
              .event = CiEvent::Push,
              .branch = after("refs/heads/", variable("GITHUB_REF")),
              .defaultBranch = textAt(event, {"repository", "default_branch"}),
              .name = variable("GITHUB_JOB").empty()
                          ? ""
                          : variable("GITHUB_WORKFLOW") + "/" + variable("GITHUB_JOB"),
              .matrixLabel = gitHubMatrixLabel(),
              .apiRoot = variable("GITHUB_API_URL"),
              .apiProject = "/repos/" + repository,
              .token = variable("BENCHTRAIL_TOKEN", variable("GITHUB_TOKEN", variable("GH_TOKEN"))),
              .webAddress = fmt::format("{}/{}/actions/runs/{}", variable("GITHUB_SERVER_URL"),
                                        repository, variable("GITHUB_RUN_ID")),
              .summaryFile = variable("GITHUB_STEP_SUMMARY"),
              .outputFile = variable("GITHUB_OUTPUT")};
    if (name == "pull_request_target" || name == "issue_comment")
        throw InputError(
            fmt::format("benchtrail does not run on {}, where a fork's code could be measured with "
                        "a token that may write. Measure on pull_request, and comment on forks "
                        "from a workflow_run; the manual's page on CI has both.",
                        name));
    if (const std::optional<Json> pull = event.find("pull_request")) {
        readPullRequest(*pull, repository, job);
    } else if (name == "workflow_run") {
        readWorkflowRun(event.at("workflow_run"), repository, job);
    } else if (name == "merge_group") {
        job.event = CiEvent::MergeQueue;
        job.targetBranch = after("refs/heads/", textAt(event, {"merge_group", "base_ref"}));
    }
    return job;
}

CiJob gitLabJob()
{
    const std::string project = variable("CI_MERGE_REQUEST_PROJECT_ID", variable("CI_PROJECT_ID"));
    CiJob job{.forge = ForgeKind::GitLab,
              .branch =
                  variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", variable("CI_COMMIT_BRANCH")),
              .targetBranch = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
              .defaultBranch = variable("CI_DEFAULT_BRANCH"),
              .pullRequest = numberOf(variable("CI_MERGE_REQUEST_IID")),
              // GitLab sets the first variable only if the checkout is a merge.
              .tip = variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", variable("CI_COMMIT_SHA")),
              .isFork = variable("CI_MERGE_REQUEST_SOURCE_PROJECT_ID", project) != project,
              .apiRoot = variable("CI_API_V4_URL"),
              .apiProject = "/projects/" + project,
              // CI_JOB_TOKEN is not used, because it is not allowed to write comments.
              .token = variable("BENCHTRAIL_TOKEN", variable("GITLAB_TOKEN")),
              .webAddress = variable("CI_JOB_URL")};
    job.event = job.pullRequest ? CiEvent::PullRequest : CiEvent::Push;
    if (project != variable("CI_PROJECT_ID"))
        job.remote = variable("CI_MERGE_REQUEST_PROJECT_URL") + ".git";
    // A job of a matrix is named like "bench: [mi300, rocm7]".
    const std::string name = variable("CI_JOB_NAME");
    if (const std::size_t start = name.find(": [");
        start != std::string::npos && name.ends_with(']')) {
        std::vector<std::string> values;
        for (const std::string_view value :
             split(std::string_view(name).substr(start + 3, name.size() - start - 4), ','))
            values.emplace_back(trimmed(value));
        job.matrixLabel = joined(values, "-");
    }
    job.name = name.substr(0, name.find(": ["));
    return job;
}

} // namespace

CiJob ciJobFromEnvironment()
{
    CiJob job = variable("GITHUB_ACTIONS") == "true" ? gitHubJob()
                : variable("GITLAB_CI") == "true"    ? gitLabJob()
                                                     : CiJob();
    if (job.isFork && !job.isFollowUp)
        job.token.clear();
    return job;
}

} // namespace benchtrail
