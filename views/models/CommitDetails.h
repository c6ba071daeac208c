#pragma once

#include "model/ModelHistory.h"
#include "model/Timeline.h"

#include <QString>

namespace benchtrail {

/// Null where the series has no point.
const Point *pointAt(const SeriesHistory &history, CommitId commit);

/// "278.0 ms", "failed", "skipped" or "not run".
std::string readoutAt(const SeriesHistory &history, CommitId commit);

enum class Detail { Brief, Full };

/// Rich text on a commit and the model's values there, for the tooltip and the inspector.
QString commitDetails(const Commit &commit, const ModelHistory &history, const Timeline &timeline,
                      Detail detail);

} // namespace benchtrail
