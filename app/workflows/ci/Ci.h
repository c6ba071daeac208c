#pragma once

#include "app/workflows/ci/Commenting.h"
#include "app/workflows/comparing/Compare.h"
#include "app/workflows/project/Publish.h"

#include <filesystem>
#include <optional>

namespace benchtrail {

struct CiRequest
{
    CiJob job;
    /// Result files and folders. A missing one is taken to mean that the benchmarks crashed: it is
    /// reported, and is no error.
    std::vector<std::string> results;
    /// Supplies the mapping, the baselines and the kernels. The head is set by runCiJob().
    CompareRequest compare;
    /// If the comment id is empty, it is derived from the job, its matrix and the machine.
    MarkdownOptions markdown;
    /// If empty, the config's team branch is used, or else benchtrail-results.
    std::string resultsBranch;
    std::string siteBranch;
    std::filesystem::path siteFolder;
    /// The folder to which a fork's job saves its runs. That job has no token, so a follow-up job
    /// reads them and writes the comment.
    std::filesystem::path saveFolder;
    /// Also publishes the runs of pull requests, so that a rerun of the job counts as a second
    /// measurement.
    bool storesPullRequests = false;
    /// Also takes history from the project's own database. That database is synced, but the job's
    /// runs are not imported into it.
    bool usesDatabase = false;
};

struct CiOutcome
{
    /// Absent if the job had nothing to do.
    std::optional<Report> report;
    std::string markdown;
    std::optional<PublishSummary> published;
    bool wasSitePublished = false;
    /// A name for the saved runs that differs from those of other jobs. Empty if none were saved.
    std::string savedName;
    CommentOutcome comment = CommentOutcome::NotWanted;
    std::string whyRefused;
};

/// For a push, publishes the results to the results branch. For a pull request, compares the
/// results with the merge base and comments. In both cases it writes the job's summary.
CiOutcome runCiJob(const Project &project, CiRequest request, Warnings &warnings,
                   Progress &progress);

} // namespace benchtrail
