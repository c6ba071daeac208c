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

/// What the choice of a baseline needs to know of the stored history, beyond the catalog.
class BaselineHistory
{
public:
    virtual ~BaselineHistory() = default;

    virtual bool isSourceShallow() = 0;
    virtual std::optional<Fork> forkOf(CommitId commit) = 0;
    /// The name of the commit at a place on the source's chain, or empty.
    virtual std::string commitNameAt(std::int64_t sourceIndex) = 0;
    /// The latest matching tag up to a place on the source's chain, leaving out one commit. A tag
    /// on a release branch counts from where that branch left the main line.
    virtual std::optional<TaggedCommit> latestTag(const std::string &glob, std::int64_t sourceIndex,
                                                  const std::string &exceptCommit) = 0;
    /// True when the machine has a run at the commit that does not contradict its pins.
    virtual bool hasUsableRun(CommitId commit, const std::string &machine) = 0;
    /// The series measured at a commit on one machine, or on all if the machine is empty.
    virtual Snapshot snapshotAt(const Commit &commit, std::string_view machine) = 0;
    virtual std::optional<Measurement> measurementAt(const Commit &commit,
                                                     const Series &series) = 0;
    /// The values of a stored series before an index of the main line, enough for a noise estimate.
    virtual Trend recentValues(const Series &series, std::size_t end) = 0;
};

} // namespace benchtrail
