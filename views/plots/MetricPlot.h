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

/// Draws the series of one metric into an axis rect. The scene must outlive it.
class MetricPlot
{
public:
    /// With their colours. The first is the plot's own, and has its band, findings and goldens
    /// shown.
    using Members = std::vector<std::pair<const SeriesHistory *, QColor>>;

    MetricPlot(QCPAxisRect *rect, const Scene &scene, const Members &members, bool isTopPlot);
    ~MetricPlot();

    /// Fits the value axis to what lies there.
    void show(Span keys);
    /// Once the layout has settled its width.
    void feedGraphs();
    PlotFrame frame() const;

private:
    std::optional<Span> valuesToShow(Span keys) const;

    QCPAxisRect *m_rect;
    const Scene &m_scene;
    std::string m_title;
    bool m_isLogarithmic = false;
    std::vector<Trace> m_traces;
    /// The line and the dots of each trace.
    std::vector<std::pair<QCPGraph *, QCPGraph *>> m_graphs;
    std::vector<std::unique_ptr<QCPLayerable>> m_painters;
};

} // namespace benchtrail
