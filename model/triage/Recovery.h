#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Finding.h"

namespace benchtrail {

/// Counts the commits at which one machine ran.
class MeasuredCommits
{
public:
    MeasuredCommits(const Catalog &catalog, const std::string &machine);

    /// After the one, up to and including the other.
    std::size_t between(CommitId one, CommitId other) const;

private:
    const Timeline &m_timeline;
    /// For each index of the timeline, how many lie at or before it.
    std::vector<std::size_t> m_countUpTo;
};

/// Reads the findings of one series together. It takes them in order of history, joins drifts that
/// continue one another, and marks flips, dips, and each regression that a later change took back.
std::vector<Finding> relateFindings(std::vector<Finding> findings, const Series &series,
                                    const MeasuredCommits &measured);

} // namespace benchtrail
