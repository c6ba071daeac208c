#pragma once

#include <QList>
#include <QString>

class QAction;
class QWidget;

namespace benchtrail {

struct Context;

/// Opens a dialog that lists the keyboard shortcuts. `areas` pairs the name of each part of the
/// window with its commands.
void showShortcuts(Context &context, QWidget *window,
                   const QList<std::pair<QString, QList<QAction *>>> &areas);

} // namespace benchtrail
