#pragma once

#include "importers/forge/CiJob.h"
#include "model/base/Progress.h"
#include "model/report/MarkdownReport.h"

namespace benchtrail {

enum class CommentOutcome {
    /// The job is not for a pull request, or it runs on a forge whose API is not supported.
    NotWanted,
    /// The report is clean, and there is no earlier comment to update.
    NoNews,
    Posted,
    Updated,
    /// The pull request has a newer commit, and that commit's job will write the comment.
    Outdated,
    /// A fork's job has no token, so the follow-up job writes the comment.
    LeftToFollowUp,
    Refused
};

/// Posts a new comment only if the report is not clean. An existing comment is always updated, so
/// that it never shows a regression that is gone. Throws Error if the forge refuses.
CommentOutcome commentOn(const CiJob &job, const Report &report, const MarkdownOptions &options,
                         Progress &progress);

} // namespace benchtrail
