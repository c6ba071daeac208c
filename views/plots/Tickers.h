#pragma once

#include "views/plots/CommitAxis.h"

#include <QSharedPointer>
#include <QString>
class QCPAxis;
class QCPAxisTicker;
class QCustomPlot;

namespace benchtrail {

/// Returns a ticker for the commit axis that makes as many labels as the plot has room for.
QSharedPointer<QCPAxisTicker> makeCommitTicker(const CommitAxis &axis, const QCustomPlot *plot);
QSharedPointer<QCPAxisTicker> makeValueTicker(int tickCount, bool isWhole, bool isLogarithmic,
                                              const QString &suffix);

/// Applies the theme to an axis. Value axes have a grid, and horizontal axes have tick marks.
void styleAxis(QCPAxis *axis, bool hasGrid);

} // namespace benchtrail
