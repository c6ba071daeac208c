#pragma once

#include "views/widgets/Theme.h"

#include <QByteArray>
#include <QString>
#include <QStringList>

#include <map>

class QWidget;

namespace benchtrail {

// What the window remembers of a user. Whatever affects a verdict is in the project instead.
namespace preferences {

Scheme scheme();
void setScheme(Scheme scheme);

/// The latest first, and only those that still exist.
QStringList recentProjects();
void addRecentProject(const QString &path);

/// The sizes of a window's splitters, by their names.
using SplitterSizes = std::map<QString, QByteArray>;
SplitterSizes splitterSizesOf(const QWidget &window);
void setSplitterSizes(QWidget &window, const SplitterSizes &sizes);
void saveLayout(const QWidget &window);
void restoreLayout(QWidget &window);

} // namespace preferences

} // namespace benchtrail
