#pragma once

#include "model/store/ImportTerms.h"
#include "model/store/facts/RunRows.h"

#include <unordered_set>

namespace benchtrail {

/// One version of a file whose runs are being stored.
struct ArrivingFile
{
    const ImportTerms &terms;
    std::string path;
    RunOrigin origin;
    std::size_t runCount = 0;
    /// False for standard input and for runs that come from no file, which have no earlier version
    /// to correct.
    bool hasVersions = true;
    /// The stored runs that this version of the file also contains. Its other runs must not replace
    /// them.
    std::unordered_set<RunId> ownRuns;

    /// Given the origin of a stored run with this file's path, tells whether the run came from the
    /// same file: both are on disk, or both are on the same results branch.
    bool isSameFileAs(const RunOrigin &earlier) const
    {
        return hasVersions && earlier.resultsCommit.empty() == origin.resultsCommit.empty()
               && (origin.resultsCommit.empty() || earlier.source == origin.source
                   || replacesSourceOf(earlier));
    }
    bool replacesSourceOf(const RunOrigin &earlier) const
    {
        return earlier.source && terms.replacedSources.contains(*earlier.source);
    }
    /// Whether the stored run came from this file, but under import flags or a custom format that
    /// the user has since corrected.
    bool isReadDifferentlyThan(const RunOrigin &earlier) const
    {
        return isSameFileAs(earlier)
               && (replacesSourceOf(earlier)
                   || (earlier.flagsDigest == origin.flagsDigest
                       && earlier.formatDigest != origin.formatDigest));
    }
    /// False for a member of an archive, whose versions cannot be told apart.
    bool isVersionKnown() const
    {
        return !origin.resultsCommit.empty() || !origin.fileStamp.empty();
    }
};

/// A run of an ArrivingFile, with the stored commit and the stored run that it matches.
struct ArrivingRun
{
    Run run;
    /// Empty if the run names no commit.
    std::optional<CommitId> commit;
    std::optional<RunRow> known;
};

} // namespace benchtrail
