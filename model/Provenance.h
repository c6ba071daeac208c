#pragma once

#include "model/Commit.h"
#include "model/Point.h"
#include "model/Run.h"
#include "model/Series.h"
#include "model/Time.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// One run's part of a point.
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
