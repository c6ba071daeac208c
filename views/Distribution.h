#pragma once

#include <QRectF>

#include <span>

class QPainter;

namespace benchtrail {

/// A histogram of samples with their median marked, or a dot for each where they are few.
void drawDistribution(QPainter &painter, const QRectF &area, std::span<const double> samples);

} // namespace benchtrail
