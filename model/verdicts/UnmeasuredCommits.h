#pragma once

#include "model/verdicts/Baselines.h"

namespace benchtrail {

/// Accounts for a baseline that is older than the merge base, and so lacks the target branch's
/// changes in between. If the branch's next measurement moved as far as the head, the row becomes
/// inconclusive. If there is no next measurement, the row gets its count of unmeasured commits.
void weighUnmeasuredCommits(Comparison &comparison, const MergeBaseGap &gap, const Catalog &catalog,
                            BaselineHistory &history);

} // namespace benchtrail
