#pragma once

#include <QList>
#include <QString>

class QAction;
class QWidget;

namespace benchtrail {

struct Context;

/// Opens a list of every command of the window that has a key. `areas` name its parts.
void showShortcuts(Context &context, QWidget *window,
                   const QList<std::pair<QString, QList<QAction *>>> &areas);

} // namespace benchtrail
