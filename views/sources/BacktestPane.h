#pragma once

#include "model/verdicts/Backtest.h"
#include "views/shell/Live.h"

class QWidget;

namespace benchtrail {

struct Context;

/// Creates the pane that shows how often the PR comment would have been red on each machine, and
/// which series are noisiest.
QWidget *makeBacktestPane(Context &context, const Live<Backtest> &backtest);

} // namespace benchtrail
