#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Golden.h"
#include "model/results/Series.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"
#include "views/plots/Trace.h"

#include <QColor>
#include <QPointF>
#include <QRectF>
#include <QString>

#include <span>
#include <string>
#include <vector>

class QPainter;

namespace benchtrail {

/// Paints all that a plot shows beside its lines. It works in pixels at each replot, so that labels
/// avoid one another at any zoom, and cuts every shape to the plot, since SVG does not clip.
class Marks
{
public:
    /// The first trace is the plot's own. Tags and events are named on the top plot alone.
    Marks(QPainter &painter, const PlotFrame &frame, const Scene &scene,
          std::span<const Trace> traces);

    void paintBehindLines();
    void paintOverLines(const std::string &title, bool isTopPlot);
    void paintCursor();

private:
    void paintLevels();
    /// Gives the place for their label, if they have room for one.
    std::optional<QPointF> paintGoldens();
    void paintMilestones(bool isNamed);
    void paintOddPoints(const Trace &trace);
    void paintFindings();
    void paintOverlaidCommit();
    void paintTitle(const std::string &title);
    void shade(double fromKey, double toKey, const QColor &colour);
    /// At the first of the places that is free, if any is.
    void label(const QString &text, const QColor &colour,
               std::initializer_list<std::pair<QPointF, Qt::Alignment>> places);

    QPainter &m_painter;
    const PlotFrame &m_frame;
    const QRectF &m_area;
    const Scene &m_scene;
    std::span<const Trace> m_traces;
    const Trace &m_own;
    std::vector<QRectF> m_labels;
};

inline constexpr int plotTitleHeight = 21;

/// The value that a series must not pass under a golden.
double limitOf(const GoldenStep &golden, const Series &series);
/// The stretch of the axis over which each of a series' goldens holds.
Span spanOfGolden(const SeriesHistory &history, std::size_t step, const CommitAxis &axis);

} // namespace benchtrail
