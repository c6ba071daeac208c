#pragma once

#include "model/answers/ModelHistory.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"
#include "views/plots/Trace.h"

#include <QColor>

#include <memory>
#include <optional>
#include <string>
#include <vector>
class QCPAxisRect;
class QCPGraph;
class QCPLayerable;

namespace benchtrail {

/// Draws the series of one metric into an axis rect. The scene must outlive the plot.
class MetricPlot
{
public:
    /// The series to draw, each with its colour. The first is the plot's main series, and only its
    /// noise band, findings and goldens are shown.
    using Members = std::vector<std::pair<const SeriesHistory *, QColor>>;

    MetricPlot(QCPAxisRect *rect, const Scene &scene, const Members &members, bool isTopPlot);
    ~MetricPlot();

    /// Shows this range of keys, and fits the value axis to the points within it.
    void show(Span keys);
    /// Passes the visible points to the graphs. Call it after layout, because the points are
    /// thinned to the plot's width.
    void feedGraphs();
    PlotFrame frame() const;

private:
    std::optional<Span> valuesToShow(Span keys) const;

    QCPAxisRect *m_rect;
    const Scene &m_scene;
    std::string m_title;
    bool m_isLogarithmic = false;
    std::vector<Trace> m_traces;
    /// For each trace, the graph of its line and the graph of its dots.
    std::vector<std::pair<QCPGraph *, QCPGraph *>> m_graphs;
    std::vector<std::unique_ptr<QCPLayerable>> m_painters;
};

} // namespace benchtrail
