#pragma once

#include "model/Finding.h"
#include "model/Model.h"
#include "model/Timeline.h"

#include <map>
#include <set>

namespace benchtrail {

/// The commits at which each machine has a run.
using Coverage = std::map<std::string, std::set<CommitId>, std::less<>>;

/// What a database holds apart from its points and findings: small enough to load at any scale.
struct Catalog
{
    Timeline timeline;
    std::vector<Series> series;
    Coverage coverage;
};

/// A project as it opens.
struct Overview : Catalog
{
    std::string projectName;
    bool isSynthetic = false;
    std::vector<Model> models;
    /// Worst first.
    std::vector<Finding> findings;
};

} // namespace benchtrail
