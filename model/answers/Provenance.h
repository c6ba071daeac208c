#pragma once

#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "model/results/Point.h"
#include "model/results/Run.h"
#include "model/results/Series.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// A run that contributed samples to a point.
struct RunOfPoint
{
    std::string machine;
    Origin origin;
    std::optional<Time> time;
    Tags tags;
};

/// The raw samples of a model at one commit, and where they came from.
struct Provenance
{
    CommitId commit{};
    std::map<SeriesId, Samples> samples;
    std::map<SeriesId, Tags> resultTags;
    std::vector<RunOfPoint> runs;
};

} // namespace benchtrail
