#pragma once

#include "model/ModelHistory.h"
#include "model/Overview.h"
#include "model/report/Numbers.h"

#include <QPointF>

#include <memory>

class QCPAxisRect;
class QCPGraph;
class QCPLayerable;
class QCPPainter;
class QCustomPlot;

namespace benchtrail {

/// Draws one series into an axis rect whose x is the index of the commit in the timeline.
/// The history and the overview must outlive it.
class SeriesPlot
{
public:
    SeriesPlot(QCPAxisRect *rect, const SeriesHistory &history, const Overview &overview,
               std::string title);
    ~SeriesPlot();

    QCPAxisRect *rect() const { return m_rect; }

    /// Shows the first so many commits of the timeline, and fits the value axis to those in view.
    void fitValues(std::size_t shownCommits);
    void setCursor(std::optional<CommitId> commit) { m_cursor = commit; }

private:
    void addGraphs();
    void addPainter(const char *layer, void (SeriesPlot::*paint)(QCPPainter &) const);
    double keyOf(CommitId commit) const;
    QPointF pixelOf(double key, double value) const;

    void paintLevels(QCPPainter &painter) const;
    void paintGoldens(QCPPainter &painter) const;
    void paintMarks(QCPPainter &painter) const;
    void paintFindings(QCPPainter &painter) const;
    void paintCursor(QCPPainter &painter) const;

    QCPAxisRect *m_rect;
    const SeriesHistory &m_history;
    const Overview &m_overview;
    std::string m_title;
    DisplayUnit m_unit;
    QCPGraph *m_offMainGraph = nullptr;
    double m_shownCommits = 0;
    std::optional<CommitId> m_cursor;
    std::vector<std::unique_ptr<QCPLayerable>> m_painters;
};

} // namespace benchtrail
