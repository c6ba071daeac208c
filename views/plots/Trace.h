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

/// A series as it is drawn: keys of the axis, and values in the unit of its plot.
struct Trace
{
    /// `unitSize` is one of the plot's unit in base units. Under a percent scale it is ignored.
    Trace(const SeriesHistory &series, const Scene &scene, double unitSize, QColor lineColour);

    double shown(double value) const { return value / divisor; }

    const SeriesHistory *history;
    QColor colour;
    /// The point that is 100%: at the chosen commit if it has a value there, else its last before.
    const Point *reference;
    double divisor;
    /// Along the main line. A value of NaN breaks it.
    std::vector<QPointF> line;
    std::vector<QPointF> offMain;
    /// Points outside the noise band of their level.
    std::vector<QPointF> outliers;
    std::vector<double> failures;
    std::vector<double> skips;
};

/// The points, sorted by key, that lie within a span.
std::span<const QPointF> pointsWithin(std::span<const QPointF> points, Span keys);
/// The least and the greatest value there, and where the line crosses the ends of the span.
std::optional<Span> valuesWithin(std::span<const QPointF> line, Span keys, bool isStepped);

struct ThinnedLine
{
    std::vector<QPointF> line;
    std::vector<QPointF> dots;
    bool isDense = false;
};

/// What need be drawn of a line in so many pixels: it is cut at the ends of the span, since SVG
/// does not clip, and where it is dense only the extremes of each column are kept.
ThinnedLine thinned(std::span<const QPointF> line, Span keys, bool isStepped, double pixels);

/// Null where the series has no point.
const Point *pointAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline);
/// The last value of the main line before an index, or null.
const Point *lastValueBefore(const SeriesHistory &history, std::size_t index,
                             const Timeline &timeline);
/// "278.0 ms", "failed", "skipped" or "not run".
std::string readoutAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline);

} // namespace benchtrail
