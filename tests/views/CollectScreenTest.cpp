#include "model/base/Files.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"
#include "tests/window/Session.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

void showSuite(Session &session, const QString &suite)
{
    session.selection().show(Screen::Collect);
    session.settle();
    session.find<QComboBox>("Suite").setCurrentText(suite);
}

std::string textOf(Session &session, const QString &view)
{
    return session.find<QPlainTextEdit>(view).toPlainText().toStdString();
}

} // namespace

class CollectScreenTest : public QObject
{
    Q_OBJECT

private slots:
    void listsGpusAndRunsTheSelectedBenchmark()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 2));
        Session session(box.path());
        showSuite(session, "hip");
        QCOMPARE(session.column("GPUs", 1), "CPU double, no GPU|CPU double, no GPU");
        session.clickRow("Benchmarks to run", "hip/memcpy/device", 0);
        session.press("Ctrl+Return");
        QCOMPARE(session.column("Readings", 1), "latency|bandwidth");
        QCOMPARE(session.state().catalog->models.size(), 1U);
    }

    void showsCommandsFirstAndStopsThem()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 0));
        box.write("benchtrail.toml", "[[suites]]\nname='slow'\ncommand=['sh', '-c', 'sleep 300 & "
                                     "echo $! >id; mv id child; wait']");
        Session session(box.path());
        showSuite(session, "slow");
        VERIFY_CONTAINS(session.label("Why there is no GPU"), "HIP found no GPU");
        VERIFY_CONTAINS(textOf(session, "Commands"), "sleep 300");
        QVERIFY(!std::filesystem::exists("child"));
        QTest::keyClick(&session.window(), Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists("child"), 30'000);
        session.press("Ctrl+.");
        VERIFY_CONTAINS(session.label("Collection problem"), "Stopped");
        QTRY_VERIFY(!isRunning("child"));
    }

    void measuresAndBisectsAnIncident()
    {
        Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 0));
        ScratchRepository source("source");
        std::vector<std::string> commits;
        commits.reserve(5);
        for (int i = 0; i < 5; ++i)
            commits.push_back(source.commit(
                "main", i == 2 ? "Split <pad>" : "Other",
                {{"stats.csv",
                  fmt::format("benchmark,metric,value\nunet,dispatches,{}\n", i < 2 ? 50 : 60)}}));
        box.write("benchtrail.toml",
                  "source='source'\n[[suites]]\nname='stats'\ncommand=['cat', 'stats.csv']");
        box.importCsv(fmt::format(
            "commit,benchmark,metric,value\n{},unet,dispatches,50\n{},unet,dispatches,60\n",
            commits[0], commits[4]));
        Session session(box.path());
        showSuite(session, "stats");
        session.press("Ctrl+Shift+A");
        VERIFY_CONTAINS(textOf(session, "Collection report"), "regression");
        QCOMPARE(session.column("Readings", 3), "50|60");
        session.press("Ctrl+B");
        VERIFY_CONTAINS(textOf(session, "Collection report"), commits[2] + " Split <pad>");
    }
};

REGISTER_TEST(CollectScreenTest);
#include "CollectScreenTest.moc"
