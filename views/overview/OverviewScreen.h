#pragma once

class QWidget;

namespace benchtrail {

struct Context;

/// The answer at a glance: open incidents, the overall trend, and every model.
QWidget *makeOverviewScreen(Context &context);

} // namespace benchtrail
