#pragma once

#include "views/Selection.h"

#include <QMainWindow>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace benchtrail {

class CompareScreen;
class ModelsScreen;
class StartScreen;

/// The frame of the window: menus, the bar that switches screens, notices and status.
class Shell : public QMainWindow
{
    Q_OBJECT

public:
    Shell();
    ~Shell() override;

    Selection &selection() { return m_selection; }
    StartScreen &startScreen() { return *m_start; }
    ModelsScreen &modelsScreen() { return *m_models; }
    CompareScreen &compareScreen() { return *m_compare; }

    void showStart(const QString &heading, const QString &explanation);
    void showOverview(std::shared_ptr<const Overview> overview);

    /// Stays above the screens until it is dismissed or replaced. Empty hides it.
    void showNotice(const QString &text);
    /// Shown beside a Stop button. Empty hides both.
    void showActivity(const QString &text);

signals:
    void reloadRequested();
    void stopRequested();

private:
    QWidget *makeHeader();
    QWidget *makeNoticeBar();
    void makeMenus();
    void showScreen(int tab);

    Selection m_selection;
    StartScreen *m_start;
    ModelsScreen *m_models;
    CompareScreen *m_compare;
    QStackedWidget *m_screens;
    QTabBar *m_tabs;
    QWidget *m_header = nullptr;
    QWidget *m_noticeBar = nullptr;
    QLabel *m_project;
    QLabel *m_synthetic;
    QLabel *m_notice;
    QLabel *m_status;
    QLabel *m_activity;
    QPushButton *m_stop;
};

} // namespace benchtrail
