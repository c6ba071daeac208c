#pragma once

#include "model/ModelHistory.h"
#include "model/Overview.h"

#include <QWidget>

#include <memory>

class QCPMarginGroup;
class QCustomPlot;

namespace benchtrail {

class Selection;
class SeriesPlot;

/// A plot for each metric of a model, on one commit axis with one cursor and one zoom.
class PlotStack : public QWidget
{
public:
    explicit PlotStack(Selection &selection);
    ~PlotStack() override;

    /// The history must belong to the selection's overview. Zoom stays as it is.
    void setHistory(std::shared_ptr<const ModelHistory> history);
    void setShowsOffMain(bool shows);

    std::size_t plotCount() const { return m_plots.size(); }
    /// The first and last index of the timeline in view.
    std::pair<double, double> visibleRange() const { return {m_low, m_high}; }
    /// Where a commit is drawn in one of the plots, in this widget's coordinates.
    QPoint positionOf(CommitId commit, std::size_t plot) const;

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void clear();
    void addPlot(const SeriesHistory &series, bool isLast);
    std::size_t commitCount() const;
    double keyAt(double x) const;
    std::optional<CommitId> nearestMeasured(double key) const;

    void setRange(double low, double high);
    void showAll();
    void zoom(double factor, double centre);
    void zoomAtCursor(double factor);
    void moveCursor(int direction);
    void followCursor();

    Selection &m_selection;
    QCustomPlot *m_canvas;
    QCPMarginGroup *m_margins;
    std::shared_ptr<const Overview> m_overview;
    std::shared_ptr<const ModelHistory> m_history;
    std::vector<std::unique_ptr<SeriesPlot>> m_plots;
    /// The indices of the timeline at which the model has any point, in order.
    std::vector<std::size_t> m_measured;
    bool m_showsOffMain = false;
    bool m_isZoomed = false;
    double m_low = 0;
    double m_high = 1;
    double m_grabbedKey = 0;
};

} // namespace benchtrail
