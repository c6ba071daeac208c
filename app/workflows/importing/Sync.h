#pragma once

#include "app/workflows/importing/Import.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/ResultSource.h"
#include "model/store/Store.h"

#include <string>
#include <vector>

namespace benchtrail {

/// ResultsOnly is for a CI job, which has fetched what it needs of the source repository.
enum class Fetch { No, ResultsOnly, Yes };

/// The config's sources, then those that were imported and are followed.
std::vector<SourceState> knownSources(const Project &project, Store &store);

/// Imports what is new in every known source.
ImportSummary syncResults(const Project &project, Fetch fetch, Progress &progress);

/// Its runs stay. Throws InputError for one that the config names.
void stopFollowing(const Project &project, const SourceState &state);

// These differ whenever what they stand for may have changed. Taking them uses no network.

/// The files and branches of the sources.
std::string stampOfSources(const Project &project);

struct ContentStamp
{
    /// Covers the config, the goldens and the runs.
    std::string results;
    std::size_t decisionCount = 0;
};

/// What is stored, the config and the goldens.
ContentStamp stampOfContents(const Project &project);

} // namespace benchtrail
