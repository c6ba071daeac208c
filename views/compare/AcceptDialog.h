#pragma once

#include "views/shell/Requests.h"

#include <QDialog>
#include <QString>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QWidget;

namespace benchtrail {

/// Shows the diff that accepting values as goldens would make, and asks before writing it.
class AcceptDialog : public QDialog
{
public:
    AcceptDialog(Requests &requests, QWidget *parent);

    void offer(GoldenOffer goldens);
    void showDiff(const QString &diff, std::size_t goldenCount);
    void showProblem(const QString &message);

private:
    void requestDiff();

    Requests &m_requests;
    GoldenOffer m_offer;
    QLabel *m_summary;
    QLineEdit *m_reason;
    QPlainTextEdit *m_diff;
    QPushButton *m_write;
};

} // namespace benchtrail
