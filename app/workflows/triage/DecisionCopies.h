#pragma once

#include "model/base/Progress.h"
#include "model/base/StagedFile.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/triage/Decision.h"

#include <filesystem>

namespace benchtrail {

// Unlike results, decisions cannot be imported again, so they are also kept as files beside the
// database.

/// Stages the decision's backup file. Commit it after the database has the decision, so that a full
/// disk leaves the decision in neither place.
StagedFile stageCopy(const Project &project, const Decision &decision);

struct Rescue
{
    std::size_t decisions = 0;
    /// The path to which a damaged database was moved. Empty if the database was intact, repaired
    /// or missing.
    std::filesystem::path setAside;
};

/// Moves a damaged database aside, and restores the decisions from their backup files into the
/// database that replaces it.
Rescue rescueDecisions(const Project &project, Warnings &warnings, Progress &progress);

} // namespace benchtrail
