#pragma once

#include "model/results/Commit.h"
#include "model/results/Fork.h"
#include "model/results/Trend.h"
#include "model/verdicts/Comparison.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

struct TaggedCommit
{
    std::string tag;
    Commit commit;
};

/// The queries on the stored history that choosing a baseline needs, beyond what the catalog holds.
/// The store implements them. A source index is a position on the first-parent chain of the source
/// repository's main branch.
class BaselineHistory
{
public:
    virtual ~BaselineHistory() = default;

    virtual bool isSourceShallow() = 0;
    virtual std::optional<Fork> forkOf(CommitId commit) = 0;
    /// Returns the name of the commit at a source index, or an empty string.
    virtual std::string commitNameAt(std::int64_t sourceIndex) = 0;
    /// Returns the latest tag that matches `glob`, up to a source index, ignoring tags of
    /// `exceptCommit`. A tag on a release branch counts as being where that branch left the main
    /// line.
    virtual std::optional<TaggedCommit> latestTag(const std::string &glob, std::int64_t sourceIndex,
                                                  const std::string &exceptCommit) = 0;
    /// True when the machine has a run at the commit whose pins do not contradict the source's.
    virtual bool hasUsableRun(CommitId commit, const std::string &machine) = 0;
    /// Returns what was measured at a commit on one machine, or on all machines if `machine` is
    /// empty.
    virtual Snapshot snapshotAt(const Commit &commit, std::string_view machine) = 0;
    virtual std::optional<Measurement> measurementAt(const Commit &commit,
                                                     const Series &series) = 0;
    /// Returns the last values of a stored series before the main-line index `end`, enough for a
    /// noise estimate.
    virtual Trend recentValues(const Series &series, std::size_t end) = 0;
};

} // namespace benchtrail
