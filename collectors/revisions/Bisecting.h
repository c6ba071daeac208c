#pragma once

#include "collectors/revisions/Interleaving.h"
#include "collectors/revisions/Journal.h"

#include <array>

namespace benchtrail {

/// Builds both revisions, and gives their rows and what changed in their kernels. Throws InputError
/// if either does not build.
void compareBuilds(Build &base, Build &head, const CollectJob &job, const InterleavingRules &rules,
                   AbResult &result);

/// Narrows `commits`, which run from the good end to the bad one, to the first that has the change.
/// Each is timed in turns with the good end, which `base` keeps built. If the culprit moves the pin
/// of a submodule, it goes on in there. The outer commits that come back have only their names.
Bisection bisectBuilds(Build &base, Build &head, const std::vector<std::string> &commits,
                       const CollectJob &job, const InterleavingRules &rules, Journal &journal);

} // namespace benchtrail
