#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace benchtrail {

/// The service that hosts the repository and runs its CI.
enum class ForgeKind { None, GitHub, GitLab };

enum class CiEvent {
    /// Neither the environment nor a flag tells what started the job.
    Unknown,
    Push,
    PullRequest,
    /// A merge queue tests a commit before it lands. The gate applies, but there is no pull request
    /// to comment on.
    MergeQueue,
    /// The workflow that this job follows was cancelled or skipped.
    NothingRan
};

/// What the CI service says about the current job. A pull request's author controls some of these
/// strings, so none of them may be passed to a shell.
struct CiJob
{
    ForgeKind forge = ForgeKind::None;
    CiEvent event = CiEvent::Unknown;
    std::string branch;
    std::string targetBranch;
    std::string defaultBranch;
    std::optional<int> pullRequest;
    /// The commit at the tip of the branch. The checkout may be a merge of that commit instead.
    std::string tip;
    bool isFork = false;
    /// True for a job that reports on another workflow's results (GitHub's workflow_run). Such a
    /// job checks out the default branch.
    bool isFollowUp = false;
    /// The owner of the repository that holds the pull request's branch.
    std::string branchOwner;
    /// The git remote that has the target branch and the results branch.
    std::string remote = "origin";
    /// The job's name, which is the same every time the job runs.
    std::string name;
    /// The matrix values that tell this job from the other jobs of its matrix.
    std::string matrixLabel;

    std::string apiRoot;
    /// The repository's part of an API path, such as /repos/OWNER/NAME.
    std::string apiProject;
    /// The API token. It is left empty if a fork's code has run in this job.
    std::string token;
    std::string webAddress;
    std::filesystem::path summaryFile;
    std::filesystem::path outputFile;
};

/// Reads the environment variables of GitHub Actions or GitLab CI. Throws InputError for an event
/// on which it is not safe to run.
CiJob ciJobFromEnvironment();

} // namespace benchtrail
