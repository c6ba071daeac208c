#pragma once

#include "importers/RunReader.h"
#include "model/Progress.h"
#include "model/config/Project.h"

namespace benchtrail {

struct AcceptRequest
{
    /// A revision, or a result file or folder; empty if there are only settings.
    std::string revision;
    std::string glob = "*";
    Mapping mapping;
    /// Each BENCHMARK:METRIC:MACHINE=VALUE.
    std::vector<std::string> settings;
    std::string reason;
};

struct GoldenChange
{
    SeriesKey key;
    std::string file;
    /// As written in the file; the first is empty for a new golden.
    std::string before;
    std::string after;
};

/// Rewrites only the values concerned, in whichever file has them, and adds new goldens to ours.
/// It writes nothing unless every value can be accepted.
std::vector<GoldenChange> acceptGoldens(const Project &project, const AcceptRequest &request,
                                        Warnings &warnings, Progress &progress);

} // namespace benchtrail
