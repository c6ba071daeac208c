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
    /// Files and folders. Those that are missing are taken for a job that died.
    std::vector<std::string> results;
    /// The mapping, the baselines and the kernels. The head is filled in.
    CompareRequest compare;
    /// An empty comment id is made from the job, its matrix and the machine.
    MarkdownOptions markdown;
    /// Empty for the config's, else benchtrail-results.
    std::string resultsBranch;
    std::string siteBranch;
    std::filesystem::path siteFolder;
    /// Where a fork's runs are left for the follow-up that comments on them.
    std::filesystem::path saveFolder;
    /// So that a rerun of the job counts as a second measurement.
    bool storesPullRequests = false;
    /// The project's database holds history too. It is synced, and gets none of the job's runs.
    bool usesDatabase = false;
};

struct CiOutcome
{
    /// Nothing if there was nothing to do.
    std::optional<Report> report;
    std::string markdown;
    std::optional<PublishSummary> published;
    bool wasSitePublished = false;
    /// Names the saved runs apart from those of the other jobs. Empty if none were saved.
    std::string savedName;
    CommentOutcome comment = CommentOutcome::NotWanted;
    std::string whyRefused;
};

/// Stores a push's results on the results branch. Compares those of a pull request with its merge
/// base, and comments. Both write the job's summary.
CiOutcome runCiJob(const Project &project, CiRequest request, Warnings &warnings,
                   Progress &progress);

} // namespace benchtrail
