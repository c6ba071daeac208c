#pragma once

#include "model/results/Commit.h"
#include "model/results/Direction.h"
#include "model/results/Series.h"
#include "model/statistics/Change.h"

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
    /// For a regression, where the series came back.
    std::optional<CommitId> recoveredAt;

    /// The latest ruling on it, and the latest regrouping of it, as indices of the triage log.
    std::optional<std::size_t> ruling;
    std::optional<std::size_t> group;
    /// That ruling ends its triage.
    bool isClosed = false;
    /// A person added it.
    bool isAdded = false;
    /// Its golden moved with it on the main line, which closes it as a ruling would.
    bool movedWithGolden = false;
    /// Its series is no longer measured.
    bool isRetired = false;

    bool isOpenRegression() const
    {
        return direction == Direction::Regression && !recoveredAt && !isClosed && !isRetired;
    }
};

/// Open regressions, then recovered ones, then improvements; firm before provisional, and the
/// largest first.
void sortWorstFirst(std::vector<Finding> &findings);

} // namespace benchtrail
