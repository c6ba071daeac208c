#pragma once

#include "app/workflows/importing/Import.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/ResultSource.h"
#include "model/store/Store.h"

#include <string>
#include <vector>

namespace benchtrail {

/// What a sync fetches. `ResultsOnly` is for a CI job, which has already fetched what it needs of
/// the source repository.
enum class Fetch { No, ResultsOnly, Yes };

/// Returns the config's sources, followed by the imported sources that the database follows.
std::vector<SourceState> knownSources(const Project &project, Store &store);

/// Imports what is new in every known source.
ImportSummary syncResults(const Project &project, Fetch fetch, Progress &progress);

/// Stops syncing a source, and keeps its runs. Throws InputError if the config names the source.
void stopFollowing(const Project &project, const SourceState &state);

// A stamp is a value that differs whenever the things that it covers may have changed. Computing
// one never uses the network.

/// Returns a stamp of the files and branches of all known sources.
std::string stampOfSources(const Project &project);

struct ContentStamp
{
    /// Covers the config, the goldens and the runs.
    std::string results;
    std::size_t decisionCount = 0;
};

ContentStamp stampOfContents(const Project &project);

} // namespace benchtrail
