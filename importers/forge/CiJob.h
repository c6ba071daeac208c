#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace benchtrail {

/// The service that hosts the repository and runs its CI.
enum class ForgeKind { None, GitHub, GitLab };

enum class CiEvent {
    /// Neither the environment nor a flag says.
    Unknown,
    Push,
    PullRequest,
    /// A merge queue tries a commit before it lands. It is gated, and has nowhere to comment.
    MergeQueue,
    /// The workflow that this job follows was cancelled or skipped.
    NothingRan
};

/// What a CI service says of the job that is running. A pull request's author chooses some of these
/// texts, so none may reach a shell.
struct CiJob
{
    ForgeKind forge = ForgeKind::None;
    CiEvent event = CiEvent::Unknown;
    std::string branch;
    std::string targetBranch;
    std::string defaultBranch;
    std::optional<int> pullRequest;
    /// The tip of the branch. The checkout may hold a merge of it instead.
    std::string tip;
    bool isFork = false;
    /// It reports on the results of another workflow, and its checkout is the default branch.
    bool isFollowUp = false;
    /// Whose repository has the pull request's branch.
    std::string branchOwner;
    /// Where the target branch and the results are.
    std::string remote = "origin";
    /// The same in every run of this job.
    std::string name;
    /// The values that tell this job from the others of its matrix.
    std::string matrixLabel;

    std::string apiRoot;
    /// The repository's part of an API path, such as /repos/OWNER/NAME.
    std::string apiProject;
    /// Empty where a fork's code has run in this job.
    std::string token;
    std::string webAddress;
    std::filesystem::path summaryFile;
    std::filesystem::path outputFile;
};

/// Reads the variables of GitHub Actions or GitLab CI. Throws InputError for an event in which it
/// is not safe to run.
CiJob ciJobFromEnvironment();

} // namespace benchtrail
