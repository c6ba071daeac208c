#pragma once

#include <QKeySequence>
#include <QString>

#include <functional>
#include <string_view>

class QAction;
class QLabel;
class QTreeView;
class QWidget;

namespace benchtrail {

QString qs(std::string_view text);

/// Imported text inside rich text. Qt would otherwise take a benchmark's <angle brackets> for HTML.
QString escaped(std::string_view text);

/// A tooltip that shows the text as it is.
QString plainToolTip(std::string_view text);

enum class Look { Normal, Dim, Heading, Notice };

/// A label that never interprets its text.
QLabel *makeLabel(Look look, const QString &text = {});

/// A surface in the panel colour.
QWidget *makePanel();

/// A flat list with columns.
QTreeView *makeTable(const QString &accessibleName);

/// Adds an action whose keys work while the widget is visible.
QAction *addCommand(QWidget *widget, const QString &text, const QList<QKeySequence> &keys,
                    std::function<void()> run);

} // namespace benchtrail
