#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

namespace benchtrail {

/// Pushes the static site to the folder benchtrail/ of a branch of origin, such as gh-pages. The
/// branch's other files stay.
void pushSite(const Project &project, const Repository &checkout, const std::string &branch,
              Progress &progress);

} // namespace benchtrail
