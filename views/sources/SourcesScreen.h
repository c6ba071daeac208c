#pragma once

#include "model/results/ResultSource.h"
#include "views/shell/Live.h"

class QWidget;

namespace benchtrail {

struct Context;

/// Where the results come from, what runs where, and what has stopped reporting.
QWidget *makeSourcesScreen(Context &context, const Live<std::vector<SourceState>> &sources);

} // namespace benchtrail
