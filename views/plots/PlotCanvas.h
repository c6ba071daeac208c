#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"
#include "views/shell/Selection.h"

#include <QEvent>
#include <QSize>
#include <QWidget>

#include <memory>
#include <optional>
#include <vector>
class QCPMarginGroup;
class QCPPainter;
class QCustomPlot;

namespace benchtrail {

class MetricPlot;

/// Draws a plot for each metric of a model, on a shared commit axis. PlotStack adds interaction.
class PlotCanvas : public QWidget
{
public:
    PlotCanvas();
    ~PlotCanvas() override;

    /// Replaces the data; a null history clears the canvas. A zoomed view stays on the same
    /// commits.
    void setHistory(std::shared_ptr<const ModelHistory> history, const PlotOptions &options);
    /// Null while the canvas has no history.
    const Scene *scene() const { return m_scene.get(); }
    std::size_t plotCount() const { return m_plots.size(); }

    Span view() const { return m_view; }
    /// Shows a range of keys, after moving or narrowing it to lie within the axis.
    void setView(Span keys);
    void showAll();
    /// Shows the commits from one timeline index to another, with a little room on both sides.
    void showIndices(double first, double last);
    void setMarks(std::optional<CommitId> cursor, std::optional<CommitRange> range);

    PlotFrame frameOf(std::size_t plot) const;
    double keyAt(double x) const;
    /// Returns the commit nearest to `key` at which the model has a point. With a positive or
    /// negative `direction`, returns the next such commit after or before `key`.
    std::optional<CommitId> measuredNear(double key, int direction = 0) const;

    void paintTo(QCPPainter &painter, QSize size);

protected:
    bool event(QEvent *event) override;

private:
    void addPlots();

    QCustomPlot *m_plot;
    QCPMarginGroup *m_margins;
    std::unique_ptr<Scene> m_scene;
    std::vector<std::unique_ptr<MetricPlot>> m_plots;
    /// The indices of the timeline at which the model has any point, in order.
    std::vector<std::size_t> m_measured;
    Span m_view;
    bool m_isZoomed = false;
};

} // namespace benchtrail
