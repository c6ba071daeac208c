#pragma once

#include "model/answers/Sweep.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"

#include <set>

namespace benchtrail {

/// The arguments of `benchtrail sweep`.
struct SweepRequest
{
    /// Matches the name of a benchmark or of its family.
    std::string glob;
    std::vector<std::string> revisions;
    std::string key;
    std::string ratioKey;
    std::string machines = "*";
};

/// Builds curves from the values measured at the given revisions; gaps are not filled from earlier
/// commits. Throws InputError if there is nothing to draw.
std::vector<SweepPanel> sweepRevisions(const Project &project, const SweepRequest &request,
                                       Warnings &warnings, Progress &progress);

/// Builds the curves for the window. Runners measure different commits, so a series without a value
/// at a main-line commit contributes its last value shortly before. If the query has no head, the
/// newest commit that these series have is used.
std::vector<SweepPanel> sweepSeries(const Project &project, const Catalog &catalog,
                                    const std::set<SeriesId> &series, const SweepQuery &query,
                                    Progress &progress);

} // namespace benchtrail
