#pragma once

#include "views/widgets/Theme.h"

#include <QByteArray>
#include <QString>
#include <QStringList>

#include <map>

class QWidget;

namespace benchtrail {

// The user's own settings for the window. Anything that affects a verdict belongs in the project's
// config instead.
namespace preferences {

Scheme scheme();
void setScheme(Scheme scheme);

/// The most recent project comes first. Paths that no longer exist are left out.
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
