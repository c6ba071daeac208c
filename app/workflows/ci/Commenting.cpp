#include "app/workflows/ci/Commenting.h"

#include "importers/forge/Forge.h"

namespace benchtrail {

CommentOutcome commentOn(const CiJob &job, const Report &report, const MarkdownOptions &options,
                         Progress &progress)
{
    if (job.event != CiEvent::PullRequest || job.forge == ForgeKind::None || !job.pullRequest)
        return CommentOutcome::NotWanted;
    if (job.isFork && !job.isFollowUp)
        return CommentOutcome::LeftToFollowUp;

    Forge forge(job, progress);
    const std::optional<std::string> earlier =
        forge.findComment(*job.pullRequest, commentMarker(options.commentId));
    if (!earlier && report.isClean())
        return CommentOutcome::NoNews;
    if (!job.tip.empty() && forge.pullRequest(*job.pullRequest).tip != job.tip)
        return CommentOutcome::Outdated;
    if (earlier)
        forge.updateComment(*job.pullRequest, *earlier, reportMarkdown(report, options));
    else
        forge.postComment(*job.pullRequest, reportMarkdown(report, options));
    return earlier ? CommentOutcome::Updated : CommentOutcome::Posted;
}

} // namespace benchtrail
