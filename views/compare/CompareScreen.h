#pragma once

#include "model/answers/Families.h"
#include "model/triage/Agenda.h"
#include "model/verdicts/Comparison.h"
#include "views/shell/Live.h"
#include "views/shell/Requests.h"

#include <QList>
#include <QString>
#include <QWidget>

#include <memory>
#include <vector>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace benchtrail {

class AcceptDialog;
class AcrossBar;
class KernelPane;
class RevisionBox;
class Table;
struct Context;

/// Compares two revisions: the rows, worst first, and the text that `compare --markdown` prints.
class CompareScreen : public QWidget
{
public:
    CompareScreen(Context &context, const Live<Agenda> &agenda,
                  const Live<KernelHistory> &kernelHistory, const Live<Families> &families,
                  AcceptDialog *acceptDialog);

    void showReport(std::shared_ptr<const Report> report, const QString &markdown);
    void showProblem(const QString &message);

private:
    QWidget *makeRowPanel();
    QWidget *makeMarkdownPanel();
    void followCatalog();
    void setQuery(const CompareQuery &query);
    void requestComparison();
    void showRows();
    void setMarkdown(const QString &markdown);
    /// True for a comparison across machines or parameters. Its rows are not changes over time, so
    /// they cannot be accepted as goldens.
    bool showsOneRevision() const;
    void offerAcceptance();

    Context &m_context;
    AcceptDialog *m_acceptDialog;
    QComboBox *m_against;
    RevisionBox *m_base;
    RevisionBox *m_head;
    AcrossBar *m_across;
    QComboBox *m_verdicts;
    QLabel *m_verdict;
    QLabel *m_explanation;
    QLabel *m_why;
    Table *m_table;
    KernelPane *m_kernels;
    QPlainTextEdit *m_preview;
    QPushButton *m_accept = nullptr;
    QList<QPushButton *> m_needReport;
    std::shared_ptr<const Report> m_report;
    std::vector<const Row *> m_shown;
    /// Kept apart from the preview, because toPlainText() would replace non-breaking spaces.
    QString m_markdown;
};

} // namespace benchtrail
