#pragma once

class QWidget;

namespace benchtrail {

struct Context;

/// Where the results come from, what runs where, and what has stopped reporting.
QWidget *makeSourcesScreen(Context &context);

} // namespace benchtrail
