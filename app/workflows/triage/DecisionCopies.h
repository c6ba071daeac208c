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

/// To be committed once the database has the decision, so that a full disk leaves neither.
StagedFile stageCopy(const Project &project, const Decision &decision);

struct Rescue
{
    std::size_t decisions = 0;
    /// Where a damaged database now is, or empty if it was sound, mended or missing.
    std::filesystem::path setAside;
};

/// Sets a damaged database aside, and puts the copies into the one that takes its place.
Rescue rescueDecisions(const Project &project, Warnings &warnings, Progress &progress);

} // namespace benchtrail
