#pragma once

#include "model/answers/ImportPreview.h"

#include <QString>
#include <QWidget>

#include <array>
#include <string>
#include <vector>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTimer;

namespace benchtrail {

class ColumnChoices;
class Table;
struct Context;

/// Lets the user choose a source and how its files map to commits, machines and benchmarks, and
/// previews what importing it would store.
class ImportScreen : public QWidget
{
public:
    explicit ImportScreen(Context &context);

    /// Resets the screen to a suggested plan. `branches` lists the branches at the plan's location,
    /// and is empty unless that is a git repository.
    void offer(const ImportPlan &plan, const std::vector<std::string> &branches);
    void showPreview(const ImportPreview &preview);
    void showProblem(const QString &message);

private:
    QWidget *makeSettings();
    QWidget *makePreview();
    ImportPlan plan() const;
    void schedulePreview();
    void showOutcome(const QString &headline, const QString &details, const ImportPreview &preview);

    Context &m_context;
    QLineEdit *m_location;
    QComboBox *m_branch;
    QLineEdit *m_sourceRepository;
    QLineEdit *m_projectFolder;
    QLineEdit *m_pattern;
    QLineEdit *m_machine;
    QLineEdit *m_machineTag;
    QLineEdit *m_benchmark;
    QLineEdit *m_commit;
    QLabel *m_example;
    QLabel *m_headline;
    QLabel *m_details;
    QPushButton *m_import = nullptr;
    std::array<Table *, 3> m_tables{};
    QPlainTextEdit *m_warnings;
    ColumnChoices *m_columns;
    QTimer *m_pause;
    QString m_offeredLocation;
};

} // namespace benchtrail
