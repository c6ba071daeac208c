#pragma once

#include "model/Series.h"

#include <QDialog>
#include <QString>

#include <set>
#include <string>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QWidget;

namespace benchtrail {

class Requests;

/// Shows what accepting some values as goldens would change, before it is written.
class AcceptDialog : public QDialog
{
public:
    AcceptDialog(Requests &requests, QWidget *parent);

    void offer(std::string revision, std::set<SeriesKey> series);
    void showDiff(const QString &diff, std::size_t goldenCount);
    void showProblem(const QString &message);

private:
    void requestDiff();

    Requests &m_requests;
    std::string m_revision;
    std::set<SeriesKey> m_series;
    QLabel *m_summary;
    QLineEdit *m_reason;
    QPlainTextEdit *m_diff;
    QPushButton *m_write;
};

} // namespace benchtrail
