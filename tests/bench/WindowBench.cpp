// Times the real window, rendered off screen in software. Each time is printed beside a reference,
// such as a bare QCustomPlot with the same data.

#include "app/gui/Dashboard.h"
#include "model/answers/ModelHistory.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/config/Config.h"
#include "model/config/Project.h"
#include "model/report/CsvReport.h"
#include "model/results/Point.h"
#include "model/results/Run.h"
#include "model/statistics/Statistics.h"
#include "model/store/sql/Database.h"
#include "tests/bench/LargeProject.h"
#include "tests/support/Test.h"
#include "tests/window/Session.h"
#include "views/plots/PlotStack.h"
#include "views/shell/Selection.h"
#include "views/sweeps/SweepMap.h"
#include "views/sweeps/SweepPlot.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEvent>
#include <QEventLoop>
#include <QMouseEvent>
#include <QObject>
#include <QPointF>
#include <QTest>
#include <QTimer>

#include <fmt/format.h>
#include <qcustomplot.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

double milliseconds(const std::function<void()> &work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

/// Repeats the work 60 times, and returns the 95th percentile of its time in milliseconds.
double percentile95(const std::function<void(int)> &work)
{
    std::vector<double> times(60);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = milliseconds([&] { work(static_cast<int>(i)); });
    return quantile(times, 0.95);
}

void report(std::string_view work, double taken, double target, std::string_view reference,
            double referenceTaken)
{
    std::cout << fmt::format("| {} | {:.1f} ms | {} ms{} | {}: {:.1f} ms |\n", work, taken, target,
                             taken > target ? " MISSED" : "", reference, referenceTaken)
              << std::flush;
}

/// Several rounds of events are needed, because a replot is queued and then queues its own paint.
void finishFrame()
{
    for (int round = 0; round < 3; ++round)
        QApplication::processEvents();
}

void waitFor(const std::function<bool()> &isDone)
{
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    finishFrame();
}

double bareReplot(const PlotStack &plots)
{
    QCustomPlot bare;
    bare.resize(plots.size());
    for (const SeriesHistory &series : plots.scene()->history->series) {
        QCPGraph *graph = bare.addGraph();
        for (const Point &point : series.points)
            graph->addData(graph->dataCount(), point.value / series.points.front().value);
    }
    bare.rescaleAxes();
    bare.show();
    finishFrame();
    return percentile95([&](int) { bare.replot(QCustomPlot::rpImmediateRefresh); });
}

void timeFrames(Session &session, const std::string &name)
{
    auto &plots = session.find<PlotStack>("Plots");
    const double reference = bareReplot(plots);
    const double whole = plots.view().size();
    const auto time = [&](const char *gesture, const std::function<void(int)> &act) {
        report(fmt::format("{}, {}", gesture, name), percentile95([&](int i) {
                   act(i);
                   finishFrame();
               }),
               16, "bare QCustomPlot replot", reference);
    };
    time("Hover", [&](int i) {
        const QPointF position(100 + 9 * i, 80);
        QMouseEvent move(QEvent::MouseMove, position, plots.mapToGlobal(position), Qt::NoButton, {},
                         {});
        QApplication::sendEvent(&plots, &move);
    });
    time("Zoom", [&](int i) {
        plots.moveView(
            {whole / 2 - whole / 2 * std::pow(0.92, i), whole / 2 + whole / 2 * std::pow(0.92, i)});
    });
    time("Pan", [&](int i) { plots.moveView({whole * i / 300, whole * (0.8 + i / 300.0)}); });
}

void timeSweep(int curveCount, int pointCount)
{
    SweepSide base{"base"};
    SweepSide head{"head"};
    QCustomPlot bare;
    for (int curve = 0; curve < curveCount; ++curve) {
        QCPGraph *graph = bare.addGraph();
        for (int size = 1; size <= pointCount; ++size) {
            const Series series{.key = {fmt::format("gemm/K={}/N={}", curve / 2, 16 * size),
                                        metrics::latency, "gpu"},
                                .unit = "s"};
            const double value = 1e-6 * size * (curve + 10) * (1 + 0.05 * std::sin(size * curve));
            (curve % 2 == 0 ? base : head).values.push_back({series, value, CommitId{curve % 2}});
            graph->addData(size, value);
        }
    }
    bare.rescaleAxes();
    const auto panel =
        std::make_shared<const SweepPanel>(sweepOf(std::array{base, head}, "N").front());
    SweepPlot plot;
    SweepMap map;
    for (QWidget *widget : std::initializer_list<QWidget *>{&bare, &plot, &map}) {
        widget->resize(1100, 650);
        widget->show();
    }
    finishFrame();
    const double reference =
        percentile95([&](int) { bare.replot(QCustomPlot::rpImmediateRefresh); });
    for (SweepView *view : std::initializer_list<SweepView *>{&plot, &map}) {
        report(fmt::format("A sweep of {} curves of {} points, as {}", curveCount, pointCount,
                           view == &plot ? "curves" : "a heat map"),
               percentile95([&](int) {
                   view->setPanel(panel);
                   finishFrame();
               }),
               50, "bare QCustomPlot replot", reference);
    }
}

void timeFirstPaint(const Project &project)
{
    const double taken = milliseconds([&] {
        Dashboard dashboard;
        dashboard.open(project.root);
        dashboard.window().show();
        waitFor([&] {
            return dashboard.window().state().selection.place().screen == Screen::Overview;
        });
    });
    Database database(project.databaseFile, IfMissing::Fail);
    report("First paint, with incidents and latest values", taken, 1000, "SQLite checking the file",
           milliseconds([&] { database.value<std::string>("PRAGMA quick_check"); }));
}

void timeModels(Session &session, const Project &project)
{
    const WindowState &state = session.state();
    const double taken = percentile95([&](int i) {
        const std::string &name =
            state.catalog->models.at(static_cast<std::size_t>(i) * 13 + 1).benchmark;
        session.selection().selectModel(name);
        waitFor([&] { return state.history->benchmark == name; });
    });
    Database database(project.databaseFile, IfMissing::Fail);
    report("Another model", taken, 50, "SQLite reading its points", percentile95([&](int i) {
               database.column<std::string>(
                   "SELECT medians FROM point_blocks WHERE series_id BETWEEN ?1 AND ?1 + 2",
                   40 * i + 1);
           }));
}

/// The longest that a timer of one millisecond had to wait while the work ran.
double longestStall(const std::function<void()> &work)
{
    QElapsedTimer sinceTick;
    QTimer ticker;
    double longest = 0;
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longest = std::max(longest, static_cast<double>(sinceTick.nsecsElapsed()) / 1e6);
        sinceTick.restart();
    });
    sinceTick.start();
    ticker.start(1);
    work();
    return longest;
}

void timeImport(Session &session, const Project &project, const fs::path &folder)
{
    fs::create_directories(folder);
    const auto first = static_cast<int>(session.state().catalog->timeline.mainLine().size());
    for (int commit = first; commit < first + 20; ++commit) {
        const Run run = syntheticRun(tenMillionPoints, 0, commit);
        std::string csv = csvHeader;
        for (const Result &result : run.results)
            csv += csvRows({.key = {result.benchmark, result.metric, run.machine},
                            .unit = result.unit,
                            .better = result.better},
                           {.name = run.commit.name, .time = run.time, .position = commit},
                           result.samples);
        writeFile(folder / fmt::format("{}.csv", commit), csv);
    }
    const double idle = longestStall([] { QTest::qWait(1000); });
    report("Longest stall of the GUI thread in an import of 20 runs", longestStall([&] {
               emit session.state().requests.import({{folder}, {}, project.root});
               session.settle();
           }),
           50, "while idle", idle);
}

} // namespace

int main(int argc, char **argv)
try {
    if (argc != 2)
        throw InputError("usage: window-bench FOLDER");
    const fs::path folder = fs::absolute(argv[1]);
    const bool isMade = fs::exists(folder / "long" / configFileName);
    const Project large = makeLargeProject(folder / "large", tenMillionPoints);
    const Project longest = makeLargeProject(folder / "long", {1, 1, 100'000});
    if (!isMade) {
        // Start again, so that the memory used to make the projects is not counted as the window's.
        execv(argv[0], argv);
        return 1;
    }
    const ScratchFolder home;
    isolateWindows(home.path());
    const QApplication application(argc, argv);
    applyTheme(Scheme::Light);
    std::cout << "| Work | Time | Target | Reference |\n|---|--:|--:|---|\n";
    timeFirstPaint(large);
    {
        const Project copy = {.root = home.path() / "large",
                              .databaseFile = home.path() / "large/.benchtrail/results.db"};
        fs::copy(large.root, copy.root, fs::copy_options::recursive);
        fs::remove(copy.root / configFileName);
        Session session(copy.root, false);
        session.press("Ctrl+2");
        timeModels(session, copy);
        timeFrames(session, "2,000 commits");
        timeImport(session, copy, home.path() / "new");
    }
    Session session(longest.root, false);
    session.press("Ctrl+2");
    timeFrames(session, "100,000 commits");
    timeSweep(10, 1000);
    timeSweep(100, 100);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << fmt::format("| Peak memory of all this | {} MB | 500 MB | |\n",
                             usage.ru_maxrss / 1000);
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
