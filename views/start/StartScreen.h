#pragma once

#include <QString>
#include <QStringList>
#include <QWidget>

class QLabel;

namespace benchtrail {

class Table;
struct Context;

/// What the window shows while it has no results.
class StartScreen : public QWidget
{
public:
    explicit StartScreen(Context &context);

    /// An empty heading shows the welcome text.
    void showState(const QString &heading, const QString &explanation);

private:
    QLabel *m_heading;
    QLabel *m_explanation;
    Table *m_recent;
    QStringList m_recentPaths;
};

} // namespace benchtrail
