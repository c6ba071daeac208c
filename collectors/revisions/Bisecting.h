#pragma once

#include "collectors/revisions/Interleaving.h"
#include "collectors/revisions/Journal.h"

namespace benchtrail {

/// Builds the two revisions that `result` names, and fills in its rows and the changes of its
/// kernels. Throws InputError if either does not build.
void compareBuilds(Build &base, Build &head, const CollectJob &job, const InterleavingRules &rules,
                   AbResult &result);

/// Finds the first commit that has the change. `commits` run from the good end to the bad one. Each
/// candidate is built in `head` and compared with the good end, which stays built in `base`. If the
/// culprit moves the pin of a submodule, the search continues inside the submodule. Of the outer
/// repository's commits in the result, only the hashes are filled in.
Bisection bisectBuilds(Build &base, Build &head, const std::vector<std::string> &commits,
                       const CollectJob &job, const InterleavingRules &rules, Journal &journal);

} // namespace benchtrail
