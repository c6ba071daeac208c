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

/// A plot for each metric of a model, on one commit axis. It only draws; PlotStack makes it move.
class PlotCanvas : public QWidget
{
public:
    PlotCanvas();
    ~PlotCanvas() override;

    /// A view that was zoomed stays on the same commits. Null clears it.
    void setHistory(std::shared_ptr<const ModelHistory> history, const PlotOptions &options);
    /// Null while it is clear.
    const Scene *scene() const { return m_scene.get(); }
    std::size_t plotCount() const { return m_plots.size(); }

    Span view() const { return m_view; }
    /// It is moved or narrowed to lie within the axis.
    void setView(Span keys);
    void showAll();
    /// From one index of the timeline to another, with a little room on both sides.
    void showIndices(double first, double last);
    void setMarks(std::optional<CommitId> cursor, std::optional<CommitRange> range);

    PlotFrame frameOf(std::size_t plot) const;
    double keyAt(double x) const;
    /// Of the commits at which the model has a point: the nearest to a key, or with a direction the
    /// next beyond it.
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
