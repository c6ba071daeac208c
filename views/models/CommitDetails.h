#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Provenance.h"
#include "model/results/Commit.h"

#include <QString>

namespace benchtrail {

// Rich text that describes a commit and a model's values at that commit.

/// The short form, for a tooltip.
QString commitSummary(CommitId commit, const ModelHistory &history);

/// The long form, for the inspector. If `provenance` is given, each series whose samples differ
/// gets an image with the URL `samples:SERIES_ID`, which Inspector::loadResource() draws.
QString commitDetails(CommitId commit, const ModelHistory &history, const Provenance *provenance);

} // namespace benchtrail
