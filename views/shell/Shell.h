#pragma once

#include "model/answers/ViewLink.h"
#include "views/shell/Preferences.h"
#include "views/shell/Selection.h"
#include "views/shell/WindowState.h"

#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QMainWindow>
#include <QMouseEvent>
#include <QString>

#include <map>
#include <memory>

class QLabel;
class QMenu;
class QProgressBar;
class QStackedWidget;
class QWidget;

namespace benchtrail {

class AcceptDialog;
class CompareScreen;
class HeaderBar;
class ImportScreen;
class ModelsScreen;
class Navigation;
class StartScreen;
class SweepsScreen;

/// The frame of the window: menus, screens, notices and status.
class Shell : public QMainWindow
{
public:
    Shell();
    ~Shell() override;

    WindowState &state() { return m_state; }
    StartScreen &startScreen() { return *m_start; }
    ImportScreen &importScreen() { return *m_import; }
    ModelsScreen &modelsScreen() { return *m_models; }
    CompareScreen &compareScreen() { return *m_compare; }
    SweepsScreen &sweepsScreen() { return *m_sweeps; }
    AcceptDialog &acceptDialog() { return *m_acceptDialog; }

    /// Closes the project and shows the Start screen. An empty heading shows the welcome text.
    void showStart(const QString &heading, const QString &explanation);
    void showProject(const ProjectUpdate &parts);
    /// Sets the view to restore once a project with results has been loaded.
    void setLink(const ViewLink &link) { m_link = link; }
    /// Shows a banner above the screens until it is dismissed or replaced. Empty text hides it.
    void showNotice(const QString &text);
    /// Shows progress and a Stop button in the status bar. Empty text hides both.
    void showActivity(const QString &text, std::size_t done, std::size_t total);

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    struct Page
    {
        QWidget *widget = nullptr;
        QString title;
        QMenu *menu = nullptr;
    };

    void makeMenus();
    void addThemeMenu(QMenu *menu);
    void makeStatusBar();
    void addScreen(Screen screen, const QString &title, QWidget *widget);
    void followScreen();
    void showStatus();

    WindowState m_state;
    Navigation *m_navigation;
    HeaderBar *m_header;
    QStackedWidget *m_stack;
    std::map<Screen, Page> m_pages;
    AcceptDialog *m_acceptDialog;
    StartScreen *m_start;
    ImportScreen *m_import;
    ModelsScreen *m_models;
    CompareScreen *m_compare;
    SweepsScreen *m_sweeps;
    ViewLink m_link;
    QMenu *m_goMenu = nullptr;
    QLabel *m_notice;
    QWidget *m_noticeBar = nullptr;
    QLabel *m_status;
    QLabel *m_caveat;
    QLabel *m_activity;
    QProgressBar *m_progress;
    QWidget *m_activityBar = nullptr;
    preferences::SplitterSizes m_defaultLayout;
};

} // namespace benchtrail
