#pragma once

#include "app/gui/Dashboard.h"
#include "views/shell/Selection.h"
#include "views/shell/Shell.h"

#include <QList>
#include <QString>
#include <QTreeView>

#include <filesystem>
#include <stdexcept>
#include <string>

class QWidget;

namespace benchtrail::test {

/// The real window on a project, driven by keys and clicks as a user would.
class Session
{
public:
    /// With `checksModels`, every item model gets a QAbstractItemModelTester, which is slow.
    explicit Session(const std::filesystem::path &path, bool checksModels = true);

    Shell &window() { return m_dashboard.window(); }
    WindowState &state() { return window().state(); }
    Selection &selection() { return state().selection; }
    /// Waits until all background jobs have delivered their results.
    void settle();
    /// Waits for the window's first poll of the disk, which syncs the sources and so reloads
    /// everything. A test that counts signals must not be overtaken by it.
    void awaitFirstPoll();

    /// Finds a widget by its accessible name, preferring a visible one. Throws if there is none.
    template <typename Widget>
    Widget &find(const QString &name)
    {
        for (QWidget *widget : named(name)) {
            if (auto *typed = dynamic_cast<Widget *>(widget))
                return *typed;
        }
        throw std::runtime_error("there is no widget " + name.toStdString());
    }

    std::string label(const QString &name);
    std::string inspector();
    /// Returns the texts of a column, joined by "|".
    std::string column(const QString &table, int column);

    // Each of these calls settle() afterwards.
    void press(const char *keys);
    void type(const QString &text);
    /// Replaces the text of a field.
    void enter(const QString &field, const QString &text);
    void click(const QString &button);
    void clickRow(const QString &view, const QString &text, int column,
                  Qt::KeyboardModifiers modifiers = {});
    void drop(const std::filesystem::path &path);
    /// Enters the path into the open file dialog, and accepts it.
    void chooseFile(const std::filesystem::path &path);

private:
    QList<QWidget *> named(const QString &name);

    int m_catalogLoads = 0;
    Dashboard m_dashboard;
};

/// Makes the application draw off screen, and keeps its settings and data in the folder.
void isolateWindows(const std::filesystem::path &folder);

} // namespace benchtrail::test
