#pragma once

#include "views/plots/CommitAxis.h"

#include <QSharedPointer>
#include <QString>
class QCPAxisTicker;
class QCustomPlot;

namespace benchtrail {

/// Labels the commit axis, in as many places as the plot has room for.
QSharedPointer<QCPAxisTicker> makeCommitTicker(const CommitAxis &axis, const QCustomPlot *plot);
QSharedPointer<QCPAxisTicker> makeValueTicker(int tickCount, bool isWhole, bool isLogarithmic,
                                              const QString &suffix);

} // namespace benchtrail
