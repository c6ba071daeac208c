#pragma once

#include "collectors/revisions/Interleaving.h"
#include "collectors/revisions/Journal.h"

#include <array>

namespace benchtrail {

/// Builds both revisions and compares them. Throws InputError if either does not build.
std::vector<PairedRow> compareBuilds(Build &base, Build &head,
                                     const std::array<std::string, 2> &commits,
                                     const CollectJob &job, const InterleavingRules &rules,
                                     const RowsTest &isEnough);

/// Narrows `commits`, which run from the good end to the bad one, to the first that has the change.
/// Each is timed in turns with the good end, which `base` keeps built. The commits that come back
/// have only their names.
Bisection bisectBuilds(Build &base, Build &head, const std::vector<std::string> &commits,
                       const CollectJob &job, const InterleavingRules &rules, Journal &journal);

} // namespace benchtrail
