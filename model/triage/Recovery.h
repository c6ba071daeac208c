#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Finding.h"

namespace benchtrail {

/// Counts the commits at which one machine ran.
class MeasuredCommits
{
public:
    MeasuredCommits(const Catalog &catalog, const std::string &machine);

    /// Counts the measured commits after `one`, up to and including `other`.
    std::size_t between(CommitId one, CommitId other) const;

private:
    const Timeline &m_timeline;
    /// For each index of the timeline, the number of measured commits at or before it.
    std::vector<std::size_t> m_countUpTo;
};

/// Relates the findings of one series, which must be in order of history. Joins drifts that
/// continue one another, and marks flips, dips, and regressions that a later change reversed.
std::vector<Finding> relateFindings(std::vector<Finding> findings, const Series &series,
                                    const MeasuredCommits &measured);

} // namespace benchtrail
