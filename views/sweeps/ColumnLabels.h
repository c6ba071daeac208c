#pragma once

#include "model/answers/Sweep.h"

#include <QStringList>

namespace benchtrail {

/// Returns labels for the values of the swept parameter, short enough for an axis and still
/// distinct.
QStringList columnLabelsOf(const SweepPanel &panel);

} // namespace benchtrail
