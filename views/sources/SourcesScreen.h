#pragma once

#include "model/results/ResultSource.h"
#include "views/shell/Live.h"

class QWidget;

namespace benchtrail {

struct Backtest;
struct Context;

/// Creates the Sources screen: where results come from, which benchmarks run on which machines,
/// what has stopped reporting, and the backtest.
QWidget *makeSourcesScreen(Context &context, const Live<std::vector<SourceState>> &sources,
                           const Live<Backtest> &backtest);

} // namespace benchtrail
