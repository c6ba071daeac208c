#pragma once

#include "model/config/Project.h"
#include "model/store/Store.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Collects the steps and drifts of the main line after `base` and up to `head`, which are both
/// measured commits. The caller sets the release's name. Returns nothing if `head` is older than
/// `base`.
std::optional<Release> releaseBetween(const std::string &base, const std::string &head,
                                      Store &store, const Project &project);

} // namespace benchtrail
