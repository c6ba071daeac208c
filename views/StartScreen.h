#pragma once

#include <QWidget>

class QLabel;

namespace benchtrail {

/// What the window shows while it has no results.
class StartScreen : public QWidget
{
    Q_OBJECT

public:
    StartScreen();

    void showState(const QString &heading, const QString &explanation);
    void chooseFolder();

signals:
    void folderChosen(const QString &folder);
    void demoRequested();

private:
    QLabel *m_heading;
    QLabel *m_explanation;
};

} // namespace benchtrail
