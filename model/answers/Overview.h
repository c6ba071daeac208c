#pragma once

#include "model/config/Rules.h"
#include "model/results/DistinctNames.h"
#include "model/results/Golden.h"
#include "model/results/Model.h"
#include "model/results/ResultSource.h"
#include "model/results/Timeline.h"
#include "model/triage/Decision.h"
#include "model/triage/Finding.h"
#include "model/triage/Incident.h"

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
    /// Worst first, and without their suspects and evidence, which describeIncident() adds.
    std::vector<Incident> incidents;
    /// The triage log, oldest first.
    std::vector<Decision> decisions;
    /// Whether there is a results branch that decisions are published to.
    bool hasTeam = false;
    Rules rules;
    Goldens goldens;
    std::vector<SourceState> sources;
    DistinctNames names;
    /// Those of the source whose tips were measured.
    std::vector<std::string> branches;
    /// The web page of a commit, with {commit} for its hash, or empty.
    std::string commitUrl;
    /// The runs that were stored without some of the checks.
    std::size_t uncheckedRuns = 0;
    /// The results are in a temporary database, and belong to no project.
    bool isTemporary = false;
};

} // namespace benchtrail
