#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "model/results/CommitFiles.h"
#include "model/results/PullRequest.h"

namespace benchtrail {

struct Patch
{
    ChangedFile file;
    std::size_t added = 0;
    std::size_t removed = 0;
    /// The patch as `git diff` prints it. A long patch is truncated.
    std::string text;
};

/// What one commit changed.
struct CommitChanges
{
    Commit commit;
    std::optional<PullRequest> pullRequest;
    /// Sorted so that the files most likely to change a result come first.
    std::vector<Patch> patches;
    std::size_t fileCount = 0;
    /// If there are no patches: why not, and how the user can get them.
    std::string whyNoPatches;
    /// The pins and machine tags that differ from those of the previous run.
    std::vector<Event> events;
};

} // namespace benchtrail
