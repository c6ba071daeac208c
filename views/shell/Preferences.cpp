#include "views/shell/Preferences.h"

#include <QFileInfo>
#include <QSettings>
#include <QSplitter>
#include <QWidget>

namespace benchtrail {

namespace preferences {
namespace {

constexpr int recentCount = 8;

QSettings store()
{
    return QSettings("benchtrail", "window");
}

} // namespace

Scheme scheme()
{
    const QString name = store().value("theme").toString();
    return name == "dark" ? Scheme::Dark : name == "light" ? Scheme::Light : Scheme::System;
}

void setScheme(Scheme scheme)
{
    store().setValue("theme", scheme == Scheme::Dark    ? "dark"
                              : scheme == Scheme::Light ? "light"
                                                        : "system");
}

QStringList recentProjects()
{
    QStringList paths = store().value("recent").toStringList();
    paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    return paths;
}

void addRecentProject(const QString &path)
{
    QStringList paths = recentProjects();
    paths.removeAll(path);
    paths.prepend(path);
    store().setValue("recent", paths.mid(0, recentCount));
}

SplitterSizes splitterSizesOf(const QWidget &window)
{
    SplitterSizes sizes;
    for (const QSplitter *splitter : window.findChildren<QSplitter *>())
        sizes[splitter->objectName()] = splitter->saveState();
    return sizes;
}

void setSplitterSizes(QWidget &window, const SplitterSizes &sizes)
{
    for (QSplitter *splitter : window.findChildren<QSplitter *>()) {
        if (const auto saved = sizes.find(splitter->objectName()); saved != sizes.end())
            splitter->restoreState(saved->second);
    }
}

void saveLayout(const QWidget &window)
{
    QSettings settings = store();
    settings.setValue("geometry", window.saveGeometry());
    settings.beginGroup("layout-1");
    for (const auto &[name, state] : splitterSizesOf(window))
        settings.setValue(name, state);
}

void restoreLayout(QWidget &window)
{
    QSettings settings = store();
    window.restoreGeometry(settings.value("geometry").toByteArray());
    settings.beginGroup("layout-1");
    SplitterSizes sizes;
    for (const QString &name : settings.childKeys())
        sizes[name] = settings.value(name).toByteArray();
    setSplitterSizes(window, sizes);
}

} // namespace preferences

} // namespace benchtrail
