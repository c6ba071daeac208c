#pragma once

#include "model/results/ResultSource.h"
#include "views/shell/Live.h"

class QWidget;

namespace benchtrail {

struct Backtest;
struct Context;

/// Where the results come from, what runs where, what has stopped reporting, and how far the
/// verdicts can be trusted.
QWidget *makeSourcesScreen(Context &context, const Live<std::vector<SourceState>> &sources,
                           const Live<Backtest> &backtest);

} // namespace benchtrail
