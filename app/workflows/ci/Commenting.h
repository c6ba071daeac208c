#pragma once

#include "importers/forge/CiJob.h"
#include "model/base/Progress.h"
#include "model/report/MarkdownReport.h"

namespace benchtrail {

enum class CommentOutcome {
    /// The job is of no pull request, or of none that an API is known for.
    NotWanted,
    NoNews,
    Posted,
    Updated,
    /// The pull request has a newer commit, whose job speaks for it.
    Outdated,
    /// A fork's job has no token.
    LeftToFollowUp,
    Refused
};

/// Posts a comment only if there is news. One that is there is always updated, so that it never
/// shows a regression that is gone. Throws an Error if the forge refuses.
CommentOutcome commentOn(const CiJob &job, const Report &report, const MarkdownOptions &options,
                         Progress &progress);

} // namespace benchtrail
