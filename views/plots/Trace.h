#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "model/results/Point.h"
#include "model/results/Timeline.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"

#include <QColor>
#include <QPointF>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// A series prepared for drawing: x is an axis key, and y is a value in the plot's unit.
struct Trace
{
    /// `unitSize` is the size of the plot's unit in base units, such as 0.001 for milliseconds. A
    /// percent scale ignores it.
    Trace(const SeriesHistory &series, const Scene &scene, double unitSize, QColor lineColour);

    double shown(double value) const { return value / divisor; }

    const SeriesHistory *history;
    QColor colour;
    /// The point that counts as 100%, or null unless the scale is in percent. It is the series'
    /// value at the reference commit, else its last value before that, else its first value.
    const Point *reference;
    /// Converts base units to the plot's. It is 0 if the series cannot be shown in percent.
    double divisor;
    /// The points on the main line. A y of NaN makes a gap in the line.
    std::vector<QPointF> line;
    std::vector<QPointF> offMain;
    /// Points outside the noise band of their level.
    std::vector<QPointF> outliers;
    /// The keys at which the benchmark failed, and those at which it was skipped.
    std::vector<double> failures;
    std::vector<double> skips;
};

/// Returns the points whose keys lie within `keys`. The points must be sorted by key.
std::span<const QPointF> pointsWithin(std::span<const QPointF> points, Span keys);
/// Returns the range of the line's values within `keys`, including the values at which the line
/// crosses the two ends.
std::optional<Span> valuesWithin(std::span<const QPointF> line, Span keys, bool isStepped);

struct ThinnedLine
{
    std::vector<QPointF> line;
    std::vector<QPointF> dots;
    bool isDense = false;
};

/// Reduces a line to what is visible in a plot `pixels` wide. The line is cut at the ends of
/// `keys`, because SVG export does not clip. If it is dense, only the minimum and the maximum of
/// each narrow bucket are kept.
ThinnedLine thinned(std::span<const QPointF> line, Span keys, bool isStepped, double pixels);

/// Returns null if the series has no point at that commit.
const Point *pointAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline);
/// Returns the last main-line point with a value before the timeline index, or null.
const Point *lastValueBefore(const SeriesHistory &history, std::size_t index,
                             const Timeline &timeline);
/// The text for a series at a commit: "278.0 ms", "failed", "skipped" or "not run".
std::string readoutAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline);

} // namespace benchtrail
