#pragma once

#include "model/results/DistinctNames.h"
#include "views/sweeps/SweepView.h"

#include <vector>

namespace benchtrail {

/// A heat map of a sweep's changes: the swept parameter across, and the other parameters down.
class SweepMap : public SweepView
{
public:
    SweepMap() : SweepView("Changes by parameter") {}

protected:
    void rebuild() override;
    void showSpot() override { update(); }
    std::optional<Spot> spotAt(QPointF position) const override;
    bool shows(const Curve &curve) const override;
    void paintEvent(QPaintEvent *event) override;

private:
    QRectF cellAt(std::size_t row, std::size_t column) const;
    void paintHeading(QPainter &painter) const;
    void paintRow(QPainter &painter, std::size_t row) const;

    /// For each row, the index of its curve. Only curves that have ratios get a row.
    std::vector<std::size_t> m_rows;
    DistinctNames m_labels;
    QStringList m_columns;
    int m_labelWidth = 0;
    int m_headingHeight = 0;
};

} // namespace benchtrail
