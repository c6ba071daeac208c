#pragma once

#include "views/plots/Drawing.h"
#include "views/sweeps/SweepView.h"

#include <span>

class QCPAxisRect;
class QCPLayoutGrid;
class QCPLegend;
class QCPMarginGroup;
class QCustomPlot;

namespace benchtrail {

/// The curves of a sweep, and below them their ratios to the reference.
class SweepPlot : public SweepView
{
public:
    SweepPlot();

    void paintTo(QCPPainter &painter, QSize size);

protected:
    void rebuild() override;
    void showSpot() override;
    std::optional<Spot> spotAt(QPointF position) const override;
    bool shows(const Curve & /*curve*/) const override { return true; }
    void showEvent(QShowEvent *event) override;

private:
    QCPAxisRect *addRect(QCPLayoutGrid *grid, const QString &label, bool isLast);
    void addCurves(QCPLegend *legend);

    QCustomPlot *m_plot;
    QCPMarginGroup *m_margins;
    QCPAxisRect *m_values = nullptr;
    /// Null if no point has a ratio.
    QCPAxisRect *m_ratios = nullptr;
    /// The x coordinate of each value of the swept parameter.
    std::vector<double> m_places;
    /// The size of the plot's unit in base units, such as 0.001 for milliseconds.
    double m_unitSize = 1;
};

/// Returns a drawing of the panels, one below another, each under its title.
Drawing drawingOf(std::span<const SweepPanel> panels, int width, bool isSynthetic);

} // namespace benchtrail
