#include "views/collect/CollectScreen.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "views/collect/IncidentChooser.h"
#include "views/collect/ReadingTable.h"
#include "views/shell/Context.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSplitter>

#include <algorithm>

namespace benchtrail {

namespace {

constexpr int everyGpu = -1;

/// Replaces the entries, and keeps the current one selected if it is still among them.
void refill(QComboBox &chooser, const QList<std::pair<QString, QVariant>> &choices)
{
    const QString chosen = chooser.currentText();
    const QSignalBlocker quiet(chooser);
    chooser.clear();
    for (const auto &[text, data] : choices)
        chooser.addItem(text, data);
    chooser.setCurrentIndex(std::max(0, chooser.findText(chosen)));
}

} // namespace

CollectScreen::CollectScreen(Context &context, const Live<ProjectSettings> &settings,
                             const Live<Agenda> &agenda, IncidentFocus &focus)
    : m_gpus(new Table(
        context, "GPUs",
        {{"GPU"}, {"Name", Qt::AlignLeft, 1}, {"Target"}, {"Memory", Qt::AlignRight}, {"Driver"}})),
      m_noGpu(makeParagraph(Look::Dim, "Why there is no GPU", "Looking for GPUs…")),
      m_gpu(makeChooser("GPU")), m_suite(makeChooser("Suite")),
      m_benchmarks(
          new Table(context, "Benchmarks to run", {{"Benchmark"}, {"What", Qt::AlignLeft, 1}})),
      m_commands(
          makeTextView("Commands", "The commands of the suite appear here, before any is run.")),
      m_incident(new IncidentChooser(context.catalog, agenda, focus)),
      m_readings(new ReadingTable(context)), m_activity(makeLabel(Look::Dim)),
      m_progress(new QProgressBar), m_problem(makeParagraph(Look::Problem, "Collection problem")),
      m_report(makeTextView("Collection report",
                            "The outcome of a run, an A/B or a bisection appears here."))
{
    fill(this, makeSplitter("collect", Qt::Horizontal, {makeChoices(), makeResults(context)},
                            {3800, 6200}));
    setFocusProxy(m_suite);
    m_gpus->hide();
    m_problem->hide();
    setRunning(false);
    connect(m_suite, &QComboBox::currentIndexChanged, this, &CollectScreen::showSuite);
    connect(m_incident, &QComboBox::currentIndexChanged, this, [this] { setRunning(m_isRunning); });
    // The config may have changed, or another project may have been opened.
    connect(&settings, &LiveSignal::changed, this, [this] {
        if (isVisible() && !m_isRunning)
            emit offerWanted();
    });
}

QWidget *CollectScreen::makeChoices()
{
    m_gpus->setMaximumHeight(130);
    m_noGpu->setMargin(8);
    m_commands->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    QWidget *suites =
        makeColumn({makeBar({makeLabel(Look::Heading, "GPUs"), stretch, m_gpu}), m_gpus, m_noGpu,
                    makeBar({makeLabel(Look::Heading, "Suite"), m_suite}, m_suite), m_benchmarks},
                   m_benchmarks);
    QWidget *commands =
        makeColumn({makeBar({makeLabel(Look::Heading, "Commands"),
                             makeLabel(Look::Dim, "They run only when you start them"), stretch}),
                    m_commands},
                   m_commands);
    return makeSplitter("collect-suite", Qt::Vertical, {suites, commands}, {7400, 2600});
}

QWidget *CollectScreen::makeResults(Context &context)
{
    using Task = CollectOrder::Task;
    m_run = makePrimaryButton("Run", [this] { order(Task::Run); });
    m_run->setToolTip("Runs the selected benchmarks, or all if none is selected (Ctrl+Return)");
    addCommand(this, "&Run the Suite", {{"Ctrl+Return"}}, [this] { m_run->click(); });
    m_stop = makeButton("Stop", [&context] { emit context.requests.stop(); });
    m_stop->setToolTip("Ctrl+.");
    m_ab = makeButton("A/B", [this] { order(Task::Ab); });
    m_ab->setToolTip("Builds the commits before and after the incident, and times them alternately "
                     "(Ctrl+Shift+A)");
    addCommand(this, "&A/B of the Incident", {{"Ctrl+Shift+A"}}, [this] { m_ab->click(); });
    m_bisect = makeButton("Bisect", [this] { order(Task::Bisect); });
    m_bisect->setToolTip(
        "Finds the commit that caused the incident, or resumes a stopped bisection (Ctrl+B)");
    addCommand(this, "&Bisect the Incident", {{"Ctrl+B"}}, [this] { m_bisect->click(); });

    m_progress->setRange(0, 0);
    m_progress->setFixedSize(90, 10);
    m_activity->setAccessibleName("Collection activity");
    m_activity->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_problem->setMargin(8);
    QWidget *live = makeColumn(
        {makeBar({m_run, m_stop, m_progress, m_activity}, m_activity),
         makeBar({makeLabel(Look::Heading, "Incident"), m_incident, m_ab, m_bisect}, m_incident),
         m_problem, m_readings},
        m_readings);
    return makeSplitter("collect-results", Qt::Vertical, {live, m_report}, {7400, 2600});
}

void CollectScreen::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    if (!m_isRunning)
        emit offerWanted();
}

void CollectScreen::showOffer(CollectionOffer offer)
{
    m_offer = std::move(offer);
    // Move the built-in suite from first to last: the user more likely wants the project's own.
    if (!m_offer.suites.empty() && m_offer.suites.front().name == "hip")
        std::rotate(m_offer.suites.begin(), m_offer.suites.begin() + 1, m_offer.suites.end());
    m_gpus->setRows(
        {m_offer.gpus.size(), [gpus = m_offer.gpus](std::size_t row) -> std::vector<Cell> {
             const Gpu &gpu = gpus[row];
             return {{std::to_string(gpu.index)},
                     {gpu.name},
                     {gpu.target},
                     {formatValue(gpu.memory, units::bytes)},
                     {gpu.driver}};
         }});
    m_gpus->setVisible(!m_offer.gpus.empty());
    m_noGpu->setVisible(m_offer.gpus.empty());
    m_noGpu->setText(qs(m_offer.whyNoGpu));

    QList<std::pair<QString, QVariant>> gpus = {{"The suite's default GPU", {}}};
    for (const Gpu &gpu : m_offer.gpus)
        gpus.append({QString("GPU %1").arg(gpu.index), gpu.index});
    gpus.append({"Each GPU", everyGpu});
    refill(*m_gpu, gpus);
    m_gpu->setVisible(m_offer.gpus.size() > 1);
    QList<std::pair<QString, QVariant>> suites;
    for (const SuitePreview &preview : m_offer.suites)
        suites.append({qs(preview.name), {}});
    refill(*m_suite, suites);
    showSuite();
}

const SuitePreview *CollectScreen::suite() const
{
    return m_suite->currentIndex() < 0
               ? nullptr
               : &m_offer.suites.at(static_cast<std::size_t>(m_suite->currentIndex()));
}

void CollectScreen::showSuite()
{
    const SuitePreview preview = suite() ? *suite() : SuitePreview();
    m_benchmarks->setRows(
        {preview.benchmarks.size(),
         [preview](std::size_t row) -> std::vector<Cell> {
             return {{preview.benchmarks[row].name}, {preview.benchmarks[row].summary}};
         },
         [preview](std::size_t row) { return preview.benchmarks[row].name; }},
        "This suite's benchmarks are not known until its command has run.");
    m_commands->setPlainText(qs(joined(preview.commands, "\n")));
    setRunning(m_isRunning);
}

void CollectScreen::order(CollectOrder::Task task)
{
    CollectOrder wanted{task, suite()->name};
    const QVariant gpu = m_gpu->currentData();
    wanted.usesEveryGpu = gpu == everyGpu;
    if (gpu.isValid() && !wanted.usesEveryGpu)
        wanted.gpu = gpu.toInt();
    if (task == CollectOrder::Task::Run) {
        for (const std::size_t row : m_benchmarks->selectedRows())
            wanted.benchmarks.push_back(suite()->benchmarks[row].name);
    } else {
        const IncidentChooser::Choice &choice = *m_incident->choice();
        wanted.benchmarks = {choice.key.benchmark};
        wanted.metric = choice.key.metric;
        wanted.base = choice.base;
        wanted.head = choice.head;
    }
    m_readings->clear();
    m_report->clear();
    m_problem->hide();
    setRunning(true);
    emit ordered(wanted);
}

void CollectScreen::setRunning(bool isRunning)
{
    m_isRunning = isRunning;
    const bool canStart = !isRunning && suite();
    m_run->setEnabled(canStart);
    m_ab->setEnabled(canStart && m_incident->choice());
    m_bisect->setEnabled(m_ab->isEnabled());
    m_stop->setEnabled(isRunning);
    m_progress->setVisible(isRunning);
}

void CollectScreen::showReading(const Reading &reading)
{
    m_readings->put(reading);
}

void CollectScreen::showActivity(const QString &text)
{
    m_activity->setText(text);
}

void CollectScreen::showReport(const QString &text)
{
    m_report->setPlainText(text);
    setRunning(false);
}

void CollectScreen::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->show();
    setRunning(false);
}

} // namespace benchtrail
