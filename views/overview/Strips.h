#pragma once

#include "model/results/Series.h"

#include <QColor>
#include <QRectF>

#include <span>

class QPainter;

namespace benchtrail {

// Drawings of the columns of a trend, for the cells of a table.

void drawSparkline(QPainter &painter, const QRectF &area, std::span<const float> columns,
                   const QColor &colour);

/// What a heat map takes for no change: the median of the first few values. NaN if there is none.
double startingLevel(std::span<const float> columns);
/// `marks` are the columns of findings, each with whether it rises.
void drawHeat(QPainter &painter, const QRectF &area, std::span<const float> columns,
              const Series &series, std::span<const std::pair<std::size_t, bool>> marks);

} // namespace benchtrail
