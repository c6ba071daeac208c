#include "model/base/Text.h"
#include "model/triage/Levels.h"
#include "tests/support/Test.h"
#include "tests/window/DemoProject.h"
#include "tests/window/Session.h"
#include "views/plots/PlotStack.h"
#include "views/shell/Links.h"
#include "views/sweeps/SweepPlot.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QTreeView>

#include <fmt/format.h>

#include <set>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Copies the window's link, follows it in a new window, and checks that both show the same.
void expectLinkToRestore(Session &session, const std::function<std::string(Session &)> &whatIsShown)
{
    session.press("Ctrl+Shift+K");
    const QString command = QApplication::clipboard()->text();
    QProcess shell;
    shell.start("sh", {"-c", "printf '%s\\n' " + command});
    shell.waitForFinished();
    const QStringList words = QString(shell.readAll()).split('\n');
    ViewLink link;
    for (const LinkFlag &flag : linkFlags()) {
        for (const QString &word : words.filter(QString("--%1=").arg(flag.name)))
            link.*flag.field = word.section('=', 1).toStdString();
    }
    const std::string shown = whatIsShown(session);
    {
        Session other(words.at(2).toStdString());
        QCOMPARE(followLink(link, other.state()), "");
        other.settle();
        QCOMPARE(whatIsShown(other), shown);
        QCOMPARE(linkCommandOf(other.state()), command.toStdString());
    }
    session.settle();
}

void choose(Session &session, const char *chooser, const char *text)
{
    auto &box = session.find<QComboBox>(chooser);
    box.setCurrentText(text);
    emit box.activated(box.currentIndex());
    session.settle();
}

} // namespace

class SharingAndSweepsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepOpensOnItsRegressionAndLeadsToAPointsHistory()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+7");
        QCOMPARE(session.column("Families", 0), "ukernel/gemm");
        const auto curves = [](Session &one) {
            return std::to_string(one.find<SweepPlot>("Curves").panel()->curves.size());
        };
        QCOMPARE(curves(session), "12");
        session.enter("Filter", "dtype=bf16 N>=4096");
        QCOMPARE(curves(session), "4");
        expectLinkToRestore(session, curves);

        session.find<SweepPlot>("Curves").setFocus();
        session.press("H");
        session.press("Down");
        session.press("Right");
        VERIFY_CONTAINS(session.label("Point"), "N=8192, mi300 · latest: ");
        VERIFY_CONTAINS(session.label("Point"), "▲ +1");
        session.press("Return");
        QCOMPARE(session.selection().place().screen, Screen::Models);
        QCOMPARE(session.selection().place().benchmark, "ukernel/gemm/dtype=bf16/N=8192");
        QCOMPARE(session.label("Model count"), "3 of 33 models");
        session.press("Alt+Left");
        QCOMPARE(session.selection().place().screen, Screen::Sweeps);
    }

    void aSweepIsDrawnWithNoDisplay()
    {
        const DemoProject demo;
        QCOMPARE(demo.run({"sweep", "ukernel/gemm", "v3.3.0", "main", "--x", "N", "-o", "gemm.svg"})
                     .exitCode,
                 0);
        VERIFY_CONTAINS(readFile("gemm.svg"), "latency of ukernel/gemm against N");
    }

    void backReturnsToAnEarlierComparison()
    {
        const DemoProject demo;
        Session session(demo.path());
        emit session.state().requests.showComparison({"v3.3.0", "v3.4.0"});
        session.settle();
        const auto markdown = [](Session &one) {
            return one.find<QPlainTextEdit>("Markdown").toPlainText().toStdString();
        };
        VERIFY_CONTAINS(markdown(session), "Stop fusing pad into convolutions");
        QVERIFY(markdown(session).find("Perhaps noise")
                < markdown(session).find("whisper/decoder"));
        choose(session, "Against", "itself, across:");
        choose(session, "Across", "dtype");
        VERIFY_CONTAINS(markdown(session), "--across dtype=bf16,f16");
        expectLinkToRestore(session, markdown);
        for (int step = 0; step < 2; ++step)
            session.press("Alt+Left");
        VERIFY_CONTAINS(markdown(session), "Performance from `v3.3.0` to `v3.4.0`");
        session.press("Alt+Right");
        QCOMPARE(session.selection().place().comparison.across.value().key, "machine");
    }

    void anIncidentShowsWhatItsCommitChanged()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        choose(session, "Cause", "dependency");
        QCOMPARE(session.column("Agenda", 1), "sdxl/clip");
        session.press("C");
        VERIFY_CONTAINS(session.label("Changed by"), "Bump LLVM");
        VERIFY_CONTAINS(session.column("Changed files", 0), "third_party/llvm-version.txt");
        VERIFY_CONTAINS(session.column("Moved there", 1), "vision/resnet50");
        session.clickRow("Changed files", "third_party/llvm-version.txt", 0);
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Patch").toPlainText().toStdString(),
                        "-20.1.4\n+21.1.0");
        choose(session, "Cause", "Any cause");
        session.enter("Filter", "gemm");
        VERIFY_CONTAINS(session.label("Incident state"), "N ≥ 4096, bf16 only");
        VERIFY_CONTAINS(session.label("Changed by"), "PR 1300: [GPU] Use narrower tiles");
        expectLinkToRestore(session, [](Session &one) { return one.label("Incident"); });
    }

    void severalIncidentsGetOneRulingOrOwner()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        session.press("Ctrl+A");
        session.press("O");
        session.type("Al");
        session.press("Return");
        QCOMPARE(session.column("Agenda", 2), "Al|Al|Al|Al");
        VERIFY_CONTAINS(session.label("Meeting"), "0 of 4 decided");
        session.press("Ctrl+A");
        session.press("N");
        QCOMPARE(session.column("Agenda", 2), "noise|noise|noise|noise");
        session.press("Ctrl+Z");
        QCOMPARE(session.column("Agenda", 2), "Al|Al|Al|Al");
    }

    void aLinkSaysWhatTheProjectLacks()
    {
        const DemoProject demo;
        Session session(demo.path());
        VERIFY_CONTAINS(followLink({.incident = "nothing", .model = "sdxl/vae"}, session.state()),
                        "no incident nothing");
        QCOMPARE(session.selection().place().benchmark, "sdxl/vae");
    }

    void theStepThatIsDrawnIsTheOneThatIsLabelled()
    {
        const DemoProject demo;
        Session session(demo.path());
        const SeriesHistory &latency = session.state().history->series.front();
        for (const Finding &finding : latency.findings) {
            if (finding.type != FindingType::Step)
                continue;
            const auto after =
                std::ranges::find(latency.levels, finding.commit, [&](const Level &level) {
                    return latency.trend[level.first].commit;
                });
            QCOMPARE(after->startValue, finding.after);
            QCOMPARE(std::prev(after)->endValue, finding.before);
        }
        QVERIFY(latency.levels.size() > 1);
    }

    void whatLookedWrongStaysMended()
    {
        Sandbox sandbox;
        const auto write = [&](int last) {
            sandbox.write(
                "r.csv",
                fmt::format("commit,date,benchmark,metric,value\nc1,2026-01-01,k16,latency,1\nc1,"
                            "2026-01-01,k16,size,7\nc1,2026-01-01,k1024,latency,1\n"
                            "c2,2026-01-02,k16,latency,{}\nc2,2026-01-02,k16,size,7\nc2,2026-01-02,"
                            "k1024,latency,1\n",
                            last));
            sandbox.json({"import", "r.csv"});
        };
        write(2);
        Session session(sandbox.path());
        session.press("Ctrl+3");
        session.find<QTreeView>("Rows").model()->sort(3, Qt::DescendingOrder);
        QCOMPARE(session.column("Rows", 3), "k1024|k16|k16");
        session.selection().selectModel("k16");
        session.press("Ctrl+2");
        QCOMPARE(session.find<PlotStack>("Plots").plotCount(), 1U); // the size is a line of text

        write(30); // as another process corrects the run
        QTRY_COMPARE_WITH_TIMEOUT(session.state().history->series.front().points.back().value, 30.0,
                                  30'000);

        std::set<QRgb> colours;
        for (std::size_t i = 0; i < 24; ++i)
            colours.insert(overlayColour(i).rgb());
        QCOMPARE(colours.size(), 24U);
    }
};

REGISTER_TEST(SharingAndSweepsTest);
#include "SharingAndSweepsTest.moc"
