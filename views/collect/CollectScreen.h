#pragma once

#include "model/answers/Collection.h"
#include "model/answers/ProjectSettings.h"
#include "model/triage/Agenda.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace benchtrail {

class IncidentChooser;
class ReadingTable;
class Table;
struct Context;

struct CollectOrder
{
    enum class Task { Run, Ab, Bisect } task = Task::Run;
    std::string suite;
    /// Empty to run all benchmarks of the suite.
    std::vector<std::string> benchmarks;
    /// If empty, the suite's own setting decides.
    std::optional<int> gpu;
    bool usesEveryGpu = false;
    /// The two revisions and the metric, for A/B and bisection only.
    std::string base;
    std::string head;
    std::string metric;
};

/// Shows what a suite would run, and runs it only when the user says so.
class CollectScreen : public QWidget
{
    Q_OBJECT

public:
    CollectScreen(Context &context, const Live<ProjectSettings> &settings,
                  const Live<Agenda> &agenda, IncidentFocus &focus);

    void showOffer(CollectionOffer offer);
    void showReading(const Reading &reading);
    void showActivity(const QString &text);
    /// Both of these also mark the running task as finished.
    void showReport(const QString &text);
    void showProblem(const QString &text);

signals:
    void offerWanted();
    void ordered(const CollectOrder &order);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeChoices();
    QWidget *makeResults(Context &context);
    const SuitePreview *suite() const;
    void showSuite();
    void order(CollectOrder::Task task);
    void setRunning(bool isRunning);

    CollectionOffer m_offer;
    bool m_isRunning = false;
    Table *m_gpus;
    QLabel *m_noGpu;
    QComboBox *m_gpu;
    QComboBox *m_suite;
    Table *m_benchmarks;
    QPlainTextEdit *m_commands;
    IncidentChooser *m_incident;
    ReadingTable *m_readings;
    QLabel *m_activity;
    QProgressBar *m_progress;
    QLabel *m_problem;
    QPlainTextEdit *m_report;
    QPushButton *m_run = nullptr;
    QPushButton *m_stop = nullptr;
    QPushButton *m_ab = nullptr;
    QPushButton *m_bisect = nullptr;
};

} // namespace benchtrail
