#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Provenance.h"
#include "model/results/Commit.h"

#include <QString>

namespace benchtrail {

// Rich text on a commit and a model's values there.

/// For a tooltip.
QString commitSummary(CommitId commit, const ModelHistory &history);

/// The inspector's. With the provenance of that commit, it has an image named by the id of each
/// series that has several samples.
QString commitDetails(CommitId commit, const ModelHistory &history, const Provenance *provenance);

} // namespace benchtrail
