#pragma once

#include "model/Comparison.h"
#include "model/Timeline.h"

#include <QWidget>

#include <memory>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace benchtrail {

class TableModel;

/// Two revisions, their rows worst first, and the Markdown that `compare --markdown` prints.
class CompareScreen : public QWidget
{
    Q_OBJECT

public:
    CompareScreen();

    /// Offers its commits. The head, if none was chosen, is the newest of the main line.
    void setTimeline(const Timeline &timeline);
    void clearRevisions();
    /// Compares the commit with its baseline.
    void compareCommit(const Commit &commit);
    /// Asks for the comparison of what the two boxes hold.
    void requestComparison();

    void showReport(std::shared_ptr<const Report> report);
    void showProblem(const QString &message);

signals:
    /// An empty base means the head's baseline on the main line.
    void comparisonRequested(const QString &base, const QString &head);
    void saveRequested(const QString &file, const QString &markdown);
    void copied();

private:
    QWidget *makeMarkdownPanel();
    void chooseFileToSave();
    void setMarkdown(const QString &markdown);

    QComboBox *m_base;
    QComboBox *m_head;
    QLabel *m_verdict;
    QLabel *m_explanation;
    TableModel *m_rows = nullptr;
    QPlainTextEdit *m_preview;
    QPushButton *m_copy;
    QPushButton *m_save;
    /// The preview's own text would have its non-breaking spaces replaced.
    QString m_markdown;
};

} // namespace benchtrail
