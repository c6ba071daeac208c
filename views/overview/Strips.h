#pragma once

#include "model/results/Series.h"

#include <QColor>
#include <QRectF>

#include <span>

class QPainter;

namespace benchtrail {

// Small drawings of a trend for table cells. `columns` has one value for each bucket of commits,
// and NaN where nothing was measured.

void drawSparkline(QPainter &painter, const QRectF &area, std::span<const float> columns,
                   const QColor &colour);

/// The baseline of a heat map: the median of the first few values, or NaN if there are none.
double startingLevel(std::span<const float> columns);
/// Each of `marks` is the column of a finding, and whether the value rose there.
void drawHeat(QPainter &painter, const QRectF &area, std::span<const float> columns,
              const Series &series, std::span<const std::pair<std::size_t, bool>> marks);

} // namespace benchtrail
