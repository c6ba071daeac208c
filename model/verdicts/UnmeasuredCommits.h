#pragma once

#include "model/verdicts/Baselines.h"

namespace benchtrail {

/// A baseline before the merge base misses what the target branch did in between. The next
/// measurement of that branch is the evidence: a row that it moved as far is inconclusive. Rows
/// with no such evidence are marked.
void weighUnmeasuredCommits(Comparison &comparison, const MergeBaseGap &gap, const Catalog &catalog,
                            BaselineHistory &history);

} // namespace benchtrail
