#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/results/Trend.h"
#include "model/store/Database.h"
#include <span>

namespace benchtrail {

enum class RunId : std::int64_t {};

struct PooledResults
{
    Samples samples;
    /// The run, and the tags of its result, that stand for them all.
    RunId run{};
    std::optional<std::int64_t> tagSet;
    bool contradictsPin = false;
    /// Every run that gave samples.
    std::vector<RunId> runs;
};

/// The results of a series and its aliases at a commit; nothing if it is absent there. Samples of
/// different pins never pool: those that agree with the commit win, else the latest run's.
std::optional<PooledResults> loadPooledResults(Database &database, SeriesId series,
                                               CommitId commit);
std::optional<Samples> loadSamples(Database &database, SeriesId series, CommitId commit);

/// Caches the point unless one is there already; says whether it did.
bool addPoint(Database &database, SeriesId series, const Point &point);
/// For points of which none can be there yet.
void addNewPoints(Database &database, std::span<const std::pair<SeriesId, Point>> points);
void recomputePoint(Database &database, SeriesId series, CommitId commit);

/// Also marks the series as stale.
void recountPoints(Database &database, SeriesId series);

/// For a count that was seen to vary at one commit.
void markNoisy(Database &database, SeriesId series);

/// In the order of the timeline: the main line, then the points off it.
std::vector<Point> loadPoints(Database &database, SeriesId series, const Timeline &timeline);

/// Reads stretches of many series, touching only the part of each that can hold them.
class TrendReader
{
public:
    TrendReader(Database &database, const Timeline &timeline);

    /// The stretch is from one index of the main line up to, and without, another.
    Trend read(SeriesId series, std::size_t begin, std::size_t end) const;

private:
    Database &m_database;
    const Timeline &m_timeline;
    /// For each index, the lowest commit id from there on, and the highest up to there.
    std::vector<CommitId> m_lowestIdFrom;
    std::vector<CommitId> m_highestIdUpTo;
};

} // namespace benchtrail
