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
    /// A pipe has no earlier version that it could correct.
    bool hasVersions = true;
    /// The stored runs that this version holds too. None of its other runs may replace them.
    std::unordered_set<RunId> ownRuns;

    /// Whether a run that has this file's path also came from the same disk or results branch.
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
    /// Whether the flags or the custom format that gave such a run have since been corrected.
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

/// A run of such a file, with what the database has found out about it.
struct ArrivingRun
{
    Run run;
    /// Nothing if the run names none.
    std::optional<CommitId> commit;
    std::optional<RunRow> known;
};

} // namespace benchtrail
