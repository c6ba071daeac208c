#pragma once

#include "model/answers/ProjectSettings.h"
#include "views/shell/Live.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"

#include <QString>
#include <QWidget>

#include <vector>

class QComboBox;
class QLineEdit;
class QMenu;
class QPushButton;
class QTabBar;

namespace benchtrail {

struct Context;

/// The bar at the top: the project menu, the screens' tabs, and the machine, range and name
/// filters.
class HeaderBar : public QWidget
{
public:
    HeaderBar(Context &context, const Live<ProjectSettings> &settings);

    void addScreen(Screen screen, const QString &title);
    void setTitle(Screen screen, const QString &title);

private:
    void followSettings();
    void followCatalog();
    void followScope();
    void followScreen();
    void applyScope();

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    QPushButton *m_project;
    QTabBar *m_tabs;
    std::vector<Screen> m_screens;
    QComboBox *m_machine;
    QComboBox *m_range;
    QLineEdit *m_filter;
};

/// Adds an entry for each recent project to the menu.
void addRecentProjects(QMenu &menu, Requests &requests);

} // namespace benchtrail
