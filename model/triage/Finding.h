#pragma once

#include "model/results/Commit.h"
#include "model/results/Direction.h"
#include "model/results/Series.h"
#include "model/statistics/Change.h"

#include <algorithm>

namespace benchtrail {

struct Finding
{
    SeriesId series{};
    SeriesKey key;
    std::string unit;
    FindingType type = FindingType::Step;
    Direction direction = Direction::Regression;
    /// The last measured commit before the change and the first after it.
    CommitId previousCommit{};
    CommitId commit{};
    /// For a golden, these are the golden and the latest value.
    double before = 0;
    double after = 0;
    bool provisional = false;
    /// The standard deviation of the values around the change, as a fraction of the value. It is 0
    /// for an exact series.
    double noise = 0;
    /// For a regression that has recovered, the commit at which it did.
    std::optional<CommitId> recoveredAt;

    /// The latest ruling on this finding and its latest regrouping, as indices of the triage log.
    std::optional<std::size_t> ruling;
    std::optional<std::size_t> group;
    /// The latest ruling or assignment, which names the owner, as an index of the triage log.
    std::optional<std::size_t> ownership;
    /// True if the finding needs no more triage, because a ruling closed it or its golden moved
    /// with it.
    bool isClosed = false;
    /// True if a person added the finding, which detection had missed.
    bool isAdded = false;
    /// Its golden moved with it on the main line, which closes it as a ruling would.
    bool movedWithGolden = false;
    /// Its series is no longer measured.
    bool isRetired = false;
    /// True if the finding begins or ends a dip, which is a short stay at a better level.
    bool isOfDip = false;
    /// True if the finding is one of many moves back and forth between the same two levels.
    bool isFlip = false;

    bool isOpenRegression() const
    {
        return direction == Direction::Regression && !recoveredAt && !isClosed && !isRetired
               && !isOfDip && !isFlip;
    }
    /// Whether this is an improvement so large that the benchmark may have stopped doing its work.
    bool isSuspicious() const;
    /// The size of the change, in standard deviations of the noise.
    double clarity() const { return magnitude(before, after) / std::max(noise, 1e-9); }
};

/// Sorts regressions before improvements. Within each, standing findings come before recovered
/// ones, dips and flips; then firm before provisional, and larger before smaller.
void sortWorstFirst(std::vector<Finding> &findings);

} // namespace benchtrail
