#pragma once

#include "model/results/DistinctNames.h"
#include "model/results/Model.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

/// The commits at which each machine has a run.
using Coverage = std::map<std::string, std::set<CommitId>, std::less<>>;

/// What was measured, without the values. It is small enough to load at any scale.
struct Catalog
{
    Timeline timeline;
    /// Sorted by key.
    std::vector<Series> series;
    Coverage coverage;

    // The rest is filled in only for browsing; a comparison leaves it empty.
    std::vector<Model> models;
    DistinctNames names;
    /// The branches of the source repository whose tips were measured.
    std::vector<std::string> branches;
    /// The number of runs that were stored without some of the checks.
    std::size_t uncheckedRuns = 0;
};

} // namespace benchtrail
