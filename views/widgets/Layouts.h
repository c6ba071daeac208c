#pragma once

#include <QList>
#include <QSplitter>
#include <QString>
#include <QTabWidget>

class QWidget;

namespace benchtrail {

/// Put this among the widgets of a row or a column to take up the spare room.
inline constexpr QWidget *stretch = nullptr;

/// Lays widgets out side by side. `growing`, if given, gets the spare room.
QWidget *makeRow(const QList<QWidget *> &widgets, QWidget *growing = nullptr);
/// Creates a row with margins, for the top of a panel.
QWidget *makeBar(const QList<QWidget *> &widgets, QWidget *growing = nullptr);
/// Lays widgets out one above another, on a background in the panel colour.
QWidget *makeColumn(const QList<QWidget *> &widgets, QWidget *growing = nullptr, int margin = 0,
                    int spacing = 0);
/// Lays out labels beside fields. `labelWidth` is the labels' minimum width in characters, so forms
/// that share it line up.
QWidget *makeForm(const QList<std::pair<QString, QWidget *>> &fields, int labelWidth = 0);
/// The splitter's sizes are saved under `name`. The widget at index `growing` gets the room that a
/// larger window adds; by default all widgets share it.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation,
                        const QList<QWidget *> &widgets, const QList<int> &sizes, int growing = -1);
QTabWidget *makeTabs(const QString &accessibleName,
                     const QList<std::pair<QString, QWidget *>> &pages);
/// Makes the child fill the whole of the parent.
void fill(QWidget *parent, QWidget *child);

} // namespace benchtrail
