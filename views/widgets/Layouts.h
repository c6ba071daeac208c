#pragma once

#include <QList>
#include <QSplitter>
#include <QString>
#include <QTabWidget>

#include <functional>

class QWidget;

namespace benchtrail {

/// Takes up the room that is left in a row or a column.
inline constexpr QWidget *stretch = nullptr;

/// Side by side. The one that is `growing`, if any, gets the room that is left.
QWidget *makeRow(const QList<QWidget *> &widgets, QWidget *growing = nullptr);
/// A row with margins, to head a panel.
QWidget *makeBar(const QList<QWidget *> &widgets, QWidget *growing = nullptr);
/// One above another, on a surface in the panel colour.
QWidget *makeColumn(const QList<QWidget *> &widgets, QWidget *growing = nullptr, int margin = 0,
                    int spacing = 0);
/// Labels beside fields. Forms line up if their labels have the same least width, in characters.
QWidget *makeForm(const QList<std::pair<QString, QWidget *>> &fields, int labelWidth = 0);
/// Its sizes are saved under the name. The widget at `growing` gets what a larger window adds; with
/// none given, both share it.
QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation,
                        const QList<QWidget *> &widgets, const QList<int> &sizes, int growing = -1);
QTabWidget *makeTabs(const QString &accessibleName,
                     const QList<std::pair<QString, QWidget *>> &pages);
/// Makes the child all that the parent shows.
void fill(QWidget *parent, QWidget *child);

void chooseFolder(QWidget *parent, const QString &title,
                  std::function<void(const QString &)> onChosen);
void chooseFile(QWidget *parent, const QString &title,
                std::function<void(const QString &)> onChosen);
void chooseFileToSave(QWidget *parent, const QString &suggestion, const QString &filter,
                      std::function<void(const QString &)> onChosen);

} // namespace benchtrail
