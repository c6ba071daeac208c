#include "model/base/Process.h"
#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"
#include "tests/window/DemoProject.h"
#include "tests/window/Session.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/PlotStack.h"
#include "views/shell/Preferences.h"
#include "views/shell/Selection.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSize>
#include <QSplitter>
#include <QWidget>

#include <fmt/format.h>

#include <QProcess>
#include <filesystem>
#include <optional>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

void writeRun(const Sandbox &sandbox, const char *machine, int commit)
{
    sandbox.write(fmt::format("ci/{}/abc{:04}.json", machine, commit),
                  benchmarkJson({{"gemm", commit < 12 ? 10 : 13}, {"conv", 5}},
                                fmt::format("\"date\": \"2026-01-{:02}T10:00:00Z\"", commit)));
}

} // namespace

class SourcesTest : public QObject
{
    Q_OBJECT

private slots:
    void oneKeyRunsTheBacktest()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+6");
        QCOMPARE(session.column("Backtest", 0), "");
        session.press("B");
        VERIFY_CONTAINS(session.column("Backtest", 0), "mi300");
        VERIFY_CONTAINS(session.label("Backtest summary"), "Of 200 commits replayed");
    }

    void anOpenWindowFollowsFourImportsAtOnce()
    {
        const Sandbox sandbox;
        for (const char *machine : {"m0", "m1", "m2", "m3", "m4"}) {
            for (int commit = 1; commit <= 20; ++commit)
                writeRun(sandbox, machine, commit);
        }
        const char *pattern = "{machine}/{commit}.json";
        sandbox.json({"import", "ci/m0", "--path-pattern", pattern});
        Session session(sandbox.path());
        std::array<QProcess, 4> imports;
        for (std::size_t i = 0; i < imports.size(); ++i)
            imports.at(i).start(
                qs(siblingProgram("benchtrail").string()),
                {"import", QString("ci/m%1").arg(i + 1), "--path-pattern", pattern});
        session.press("Ctrl+2");
        session.press("F5");
        QTRY_COMPARE_WITH_TIMEOUT(session.state().agenda->findings.size(), 5U, 60'000);
        for (QProcess &process : imports) {
            QTRY_COMPARE_WITH_TIMEOUT(process.state(), QProcess::NotRunning, 60'000);
            QCOMPARE(process.exitCode(), 0);
        }
        QCOMPARE(fields(sandbox.json({"series", "gemm"})["series"], "points"), "20 20 20 20 20");
    }

    void thePreviewSetsTheRoleOfAColumnAndSavesIt()
    {
        const Sandbox sandbox;
        sandbox.write("ci/a.csv", "commit,name,gamma,time_ms\nc1,scan,0.25,11\nc1,scan,0.75,12\n");
        Session session(sandbox.path());
        session.drop("ci");
        QTRY_VERIFY(contains(session.label("Preview"), "the column \"gamma\""));
        auto &role = session.find<QComboBox>("Role of gamma");
        QCOMPARE(role.currentIndex(), -1);
        QTest::keyClick(&role, Qt::Key_P);
        QTRY_COMPARE(session.column("Benchmarks found", 0), "scan/gamma=0.25|scan/gamma=0.75");
        session.click("Import");
        VERIFY_CONTAINS(readFile("benchtrail.toml"), R"(columns = { "gamma" = "parameter" })");
        QCOMPARE(sandbox.exported("value"), "0.011 0.012");
    }

    void aDroppedFolderIsPreviewedMendedImportedAndFollowed()
    {
        const Sandbox sandbox;
        for (int commit = 1; commit <= 20; ++commit) {
            writeRun(sandbox, "mi300", commit);
            if (commit < 6)
                writeRun(sandbox, "mi250", commit);
        }
        Session session(sandbox.path());
        VERIFY_CONTAINS(session.label("Heading"), "No results here yet");
        session.drop("ci");
        QTRY_COMPARE(session.column("Machines found", 0), "default");
        session.enter("Path pattern", "{machine}/{nonsense}.json");
        QTRY_VERIFY(contains(session.label("Preview details"), "{nonsense} is not a field"));
        session.enter("Path pattern", "{machine}/{commit}.json");
        QTRY_COMPARE(session.label("Preview"),
                     "25 runs of 2 benchmarks at 20 commits on 2 machines");
        QVERIFY(!fs::exists(".benchtrail"));
        session.click("Import");
        QCOMPARE(session.selection().place().screen, Screen::Overview);
        QCOMPARE(session.column("Incidents", 0), "▲ +30.0%");

        session.press("Ctrl+2");
        session.clickRow("Models", "conv", 0);
        session.press("W");
        auto &plots = session.find<PlotStack>("Plots");
        const Span view = plots.view();
        const std::optional<CommitId> cursor = session.selection().cursor();
        writeRun(sandbox, "mi300", 21);
        QTRY_COMPARE_WITH_TIMEOUT(session.state().catalog->timeline.mainLine().size(), 21U, 20'000);
        session.settle();
        QCOMPARE(session.label("Model"), "conv");
        QCOMPARE(session.selection().cursor(), cursor);
        QVERIFY(std::abs(plots.view().low - view.low) + std::abs(plots.view().high - view.high)
                < 1e-9);

        writeRun(sandbox, "mi300", 22);
        sandbox.write("ci/mi300/abc0023.json", "{\"benchmarks\": [");
        session.press("F5");
        session.selection().show(Screen::Sources);
        QCOMPARE(session.column("Sources", 2), "27");
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Warnings").toPlainText().toStdString(),
                        "abc0023.json:1");
        QCOMPARE(session.column("Coverage", 1), "5|5");
        QCOMPARE(session.column("Stopped reporting", 2), "mi250");
        session.click("Stop following");
        QCOMPARE(session.column("Sources", 0), "");
        QCOMPARE(session.column("Coverage", 2), "22|22");
    }

    void aRepositoryIsOfferedWithItsResultsBranchAndSource()
    {
        const DemoProject demo;
        Session session(demo.path() / "compiler.git");
        QCOMPARE(session.find<QComboBox>("Branch").currentText(), "results");
        QVERIFY(session.find<QLineEdit>("Source repository").text().endsWith("compiler.git"));
        session.enter("Project folder", qs((demo.path() / "fresh").string()));
        session.enter("Path pattern", "{machine}/*");
        QTRY_VERIFY_WITH_TIMEOUT(contains(session.label("Preview details"), "sample of the newest"),
                                 20'000);
        session.click("Import");
        QCOMPARE(demo.json({"export", "--db", "fresh/.benchtrail/results.db"})["points"],
                 demo.json({"export"})["points"]);
        QCOMPARE(preferences::recentProjects().first().toStdString(),
                 (demo.path() / "fresh").string());
    }

    void aStoppedImportIsCompletedBySync()
    {
        const Sandbox sandbox;
        for (int i = 0; i < 3000; ++i)
            sandbox.write(fmt::format("ci/abc{:04}.json", i),
                          benchmarkJson({{"a", i}}, fmt::format("\"commit\": \"abc{:04}\"", i)));
        Session session(sandbox.path());
        session.drop("ci");
        auto &import = session.find<QPushButton>("Import");
        QTRY_VERIFY(import.isEnabled());
        QTest::mouseClick(&import, Qt::LeftButton);
        emit session.state().requests.stop();
        session.settle();
        VERIFY_CONTAINS(session.label("Notice"), "Stopped");
        session.drop("ci");
        session.click("Import");
        QCOMPARE(session.state().catalog->timeline.mainLine().size(), 3000U);
    }

    void aSingleFileOpensAndItsTextStaysText()
    {
        const Sandbox sandbox;
        sandbox.write("one.csv", "commit,benchmark,metric,value\n<i>c1</i>,gemm<b>f16</"
                                 "b>,<u>score</u>,5\n<i>c1</i>,gemm<b>f16</b>,<u>score</u>,7\n");
        Session session("one.csv");
        session.clickRow("Model figures", "gemm<b>f16</b>", 0);
        QCOMPARE(session.label("Model"), "gemm<b>f16</b>");
        for (const char *text : {"<i>c1</i>", "<u>score</u>", "median of 2: 5 to 7"})
            VERIFY_CONTAINS(session.inspector(), text);
        for (const QLabel *label : session.window().findChildren<QLabel *>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
        VERIFY_CONTAINS(session.label("Caveat"), "Not stored");
        QVERIFY(!fs::exists(".benchtrail"));
    }

    void aBrokenConfigIsExplainedAndCanBeMended()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,1\n");
        sandbox.write("benchtrail.toml", "sorce = 1");
        Session session(sandbox.path());
        VERIFY_CONTAINS(session.label("State"), "benchtrail.toml:1");
        sandbox.write("benchtrail.toml", "");
        session.press("F5");
        QCOMPARE(session.column("Model figures", 0), "a");
    }

    void habitsAreKeptAndEverythingHasANameAndFits()
    {
        const DemoProject demo;
        QList<int> sizes;
        {
            Session session(demo.path());
            session.window().resize(1280, 720);
            for (const Screen screen : {Screen::Models, Screen::Compare, Screen::Sources,
                                        Screen::Import, Screen::Overview}) {
                session.selection().show(screen);
                session.settle();
                QCOMPARE(session.window().size(), QSize(1280, 720));
            }
            for (const QWidget *widget : session.window().findChildren<QWidget *>()) {
                const bool takesInput =
                    widget->inherits("QPushButton") || widget->inherits("QTreeView")
                    || widget->inherits("QLineEdit") || widget->inherits("QComboBox")
                    || widget->inherits("QCheckBox");
                QVERIFY2(!takesInput || !widget->accessibleName().isEmpty(),
                         widget->metaObject()->className());
            }
            session.press("Ctrl+Alt+3");
            QVERIFY(session.window().grab().toImage().pixelColor(640, 400).lightness() < 90);
            auto *splitter = session.window().findChild<QSplitter *>("overview-models");
            splitter->setSizes({400, 200});
            session.press("F1");
            VERIFY_CONTAINS(session.column("Keys", 2), "Zoom In");
            session.window().close();
        }
        QCOMPARE(preferences::scheme(), Scheme::Dark);
        Session session(demo.path());
        sizes = session.window().findChild<QSplitter *>("overview-models")->sizes();
        QVERIFY(sizes[0] > sizes[1]);
        session.press("Ctrl+Shift+L");
        sizes = session.window().findChild<QSplitter *>("overview-models")->sizes();
        QVERIFY(sizes[0] < sizes[1]);
        session.press("Ctrl+Alt+2");
    }
};

REGISTER_TEST(SourcesTest);

#include "SourcesTest.moc"
#include "model/base/Files.h"
