#pragma once

#include <QRectF>

#include <span>

class QPainter;

namespace benchtrail {

/// Draws a histogram of the samples with their median marked, or a dot for each if they are few.
/// The axis also spans `peers`, so that drawings which are to be compared can have the same scale.
void drawDistribution(QPainter &painter, const QRectF &area, std::span<const double> samples,
                      std::span<const double> peers = {});

} // namespace benchtrail
