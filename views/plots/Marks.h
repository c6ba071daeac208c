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

/// Paints everything in a plot except its lines: noise bands, goldens, findings, tags and the
/// cursor. It works in pixels on each replot, so that labels avoid one another at any zoom. It
/// clips every shape to the plot itself, because SVG export does not clip.
class Marks
{
public:
    /// The first trace is the plot's main series, and the others are overlays.
    Marks(QPainter &painter, const PlotFrame &frame, const Scene &scene,
          std::span<const Trace> traces);

    void paintBehindLines();
    /// Tags and events are labelled only in the top plot.
    void paintOverLines(const std::string &title, bool isTopPlot);
    void paintCursor();

private:
    void paintLevels();
    /// Returns the position for the "golden limit" label, or nothing if no line is long enough.
    std::optional<QPointF> paintGoldens();
    void paintMilestones(bool isNamed);
    void paintOddPoints(const Trace &trace);
    void paintFindings();
    void paintOverlaidCommit();
    void paintTitle(const std::string &title);
    void shade(double fromKey, double toKey, const QColor &colour);
    /// Draws the label at the first of `places` where it fits without overlapping another label. If
    /// there is no such place, the label is left out.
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

/// The worst value that a golden allows: its value plus or minus its tolerance.
double limitOf(const GoldenStep &golden, const Series &series);
/// The range of axis keys over which the golden `history.goldens[step]` applies.
Span spanOfGolden(const SeriesHistory &history, std::size_t step, const CommitAxis &axis);

} // namespace benchtrail
