#pragma once

#include "model/answers/CommitChanges.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Returns the pull request, the patches and the changed pins and tags of a commit, whether or not
/// it was measured.
CommitChanges changesOf(const std::string &commit, Store &store, const Catalog &catalog,
                        const Rules &rules);

/// If there are results for commits newer than the source repository has, returns a notice with the
/// command that updates it. Otherwise returns an empty string.
std::string staleSourceNotice(Store &store, const Timeline &timeline);

} // namespace benchtrail
