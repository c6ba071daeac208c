#pragma once

#include <QRectF>

#include <span>

class QPainter;

namespace benchtrail {

/// A histogram of samples with their median marked, or a dot for each where they are few. Its
/// axis also spans `peers`, so that strips which are to be compared can share one.
void drawDistribution(QPainter &painter, const QRectF &area, std::span<const double> samples,
                      std::span<const double> peers = {});

} // namespace benchtrail
