#include "app/workflows/triage/RuleEdits.h"
#include "model/base/Files.h"
#include "model/base/Process.h"
#include "model/config/GoldensToml.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QProcess>

#include <fmt/format.h>
#include <sys/resource.h>

#include <array>
#include <future>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

/// Runs benchtrail with a limit on the size of files, which simulates a full disk.
int exitCodeWithRoomFor(rlim_t bytes, const QStringList &arguments)
{
    QProcess process;
    process.setChildProcessModifier([bytes] {
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    });
    startBenchtrail(process, arguments);
    return process.waitForFinished() ? process.exitCode() : -1;
}

/// The names and the contents of all files below the current folder.
std::map<fs::path, std::string> allFiles()
{
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry &entry : fs::recursive_directory_iterator(".")) {
        if (entry.is_regular_file())
            files[entry.path()] = readFile(entry.path());
    }
    return files;
}

/// Imports a series with a step at v13. It also runs `triage`, so that the findings are already
/// stored and a later command has no other reason to change the database.
void importStep(Sandbox &sandbox)
{
    std::string csv = "commit,benchmark,value,unit\n";
    for (int i = 1; i <= 24; ++i)
        csv += fmt::format("v{},unet,{},ms\n", i, (i < 13 ? 100 : 150) + 0.1 * (i % 3));
    sandbox.importCsv(csv);
    sandbox.json({"triage"});
}

} // namespace

/// A file that benchtrail writes is replaced whole or not at all, and other files are left alone.
class WritesTest : public QObject
{
    Q_OBJECT

private slots:
    void aFullDiskChangesNothing_data()
    {
        QTest::addColumn<QString>("command");
        for (const char *command :
             {"accept --set unet:latency:default=150ms", "accept v24",
              "triage minutes -o minutes.md", "triage minutes -o minutes.md --end",
              "triage minutes -o new.md", "triage decide v13 accepted", "init --config new.toml"})
            QTest::newRow(command) << command;
    }

    void aFullDiskChangesNothing()
    {
        QFETCH(QString, command);
        Sandbox sandbox;
        sandbox.write(goldensFileName,
                      "# The goldens, which are longer than the room that is left.\n"
                      "unet.latency.default = { value = \"100 ms\" }\n");
        sandbox.write("minutes.md", "Last week's.\n");
        importStep(sandbox);
        const auto before = allFiles();
        QCOMPARE(exitCodeWithRoomFor(64, command.split(' ')), 3);
        QVERIFY(allFiles() == before);
    }

    void anAcceptWritesAllItsFilesOrNone()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", "goldens = ['goldens']\n");
        sandbox.write("goldens/m/a_benchmark_mi325.json", R"({"golden_time_ms": 10.0})");
        sandbox.write("goldens/m/b_benchmark_mi325.json",
                      R"({"golden_time_ms": 10.0})" + std::string(100, '\n'));
        const QStringList accept = {"accept", "--set", "m/a:latency:mi325=12ms", "--set",
                                    "m/b:latency:mi325=12ms"};
        const auto before = allFiles();
        QCOMPARE(exitCodeWithRoomFor(64, accept), 3);
        QVERIFY(allFiles() == before);
        QCOMPARE(exitCodeWithRoomFor(1000, accept), 0);
        VERIFY_CONTAINS(readFile("goldens/m/a_benchmark_mi325.json"), "12");
        VERIFY_CONTAINS(readFile("goldens/m/b_benchmark_mi325.json"), "12");
    }

    void aMeetingDoesNotEndIfItsMinutesOrDecisionsCannotBeWritten_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("output") << "\"$0\" triage minutes --end >/dev/full";
        QTest::newRow("folder") << "\"$0\" triage minutes --end -o .benchtrail";
        QTest::newRow("no folder") << "\"$0\" triage minutes --end -o no/minutes.md";
        QTest::newRow("copy")
            << "touch .benchtrail/results.db-decisions; \"$0\" triage minutes --end";
    }

    void aMeetingDoesNotEndIfItsMinutesOrDecisionsCannotBeWritten()
    {
        QFETCH(QString, script);
        Sandbox sandbox;
        importStep(sandbox);
        const std::string before = readFile(".benchtrail/results.db");
        QCOMPARE(runScript(script.toStdString()).exitCode, 3);
        QVERIFY(readFile(".benchtrail/results.db") == before);
    }

    void anExportThatIsCutOffFails()
    {
        Sandbox sandbox;
        importStep(sandbox);
        const ProcessOutcome outcome = runScript("\"$0\" export >/dev/full");
        VERIFY_CONTAINS(outcome.err, "could not be written");
        QCOMPARE(outcome.exitCode, 3);
    }

    void linksAndPermissionsAreKept()
    {
        const Sandbox sandbox;
        sandbox.write("real/file", "old");
        const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
        fs::permissions("real/file", mode);
        fs::create_directory("real/inner");
        fs::create_symlink("../file", "real/inner/link");
        fs::create_directory_symlink("real/inner", "inner");
        writeFile("inner/link", "new");
        QCOMPARE(readFile("real/file"), "new");
        QVERIFY(fs::is_symlink("inner/link"));
        QCOMPARE(fs::status("real/file").permissions(), mode);
    }

    void aPipeIsWrittenAndNotReplaced()
    {
        Sandbox sandbox;
        importStep(sandbox);
        const ProcessOutcome outcome =
            runScript("mkfifo pipe; timeout 20 cat pipe & \"$0\" triage minutes -o pipe; wait");
        VERIFY_CONTAINS(outcome.out, "unet");
        QVERIFY(fs::is_fifo("pipe"));
    }

    void acceptsAtOnceAllTakeEffect()
    {
        const Sandbox sandbox;
        std::size_t count = 0;
        for (int round = 0; round < 10; ++round) {
            std::array<QProcess, 8> processes;
            for (QProcess &process : processes)
                startBenchtrail(process,
                                {"accept", "--set", QString("b%1:latency:m=1s").arg(++count)});
            for (QProcess &process : processes) {
                QVERIFY(process.state() == QProcess::NotRunning || process.waitForFinished());
                QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
            }
        }
        QCOMPARE(readGoldensToml(readFile(goldensFileName), goldensFileName).size(), count);
        QCOMPARE(allFiles().size(), 2U);
    }

    void ruleEditsAtOnceAllTakeEffect()
    {
        const Sandbox sandbox;
        const Project project = findProject(".");
        std::array<std::future<void>, 16> edits;
        for (std::size_t i = 0; i < edits.size(); ++i)
            edits.at(i) = std::async(std::launch::async, [&project, i] {
                const SeriesKey key{std::to_string(i), "latency", "m"};
                saveRuleEdit(project, {key, "3%"});
            });
        for (std::future<void> &edit : edits)
            edit.get();
        QCOMPARE(findProject(".").config.rules.list.size(), edits.size());
    }

    void aSiteReplacesOnlyItself()
    {
        Sandbox sandbox;
        importStep(sandbox);
        sandbox.write("site/CNAME", "example.org");
        sandbox.write("site/benchtrail-site/model-99.js", "");
        for (int round = 0; round < 2; ++round)
            QCOMPARE(sandbox.json({"site", "-o", "site"}).value("models"), 1);
        QVERIFY(std::filesystem::exists("site/CNAME"));
        QVERIFY(!std::filesystem::exists("site/benchtrail-site/model-99.js"));
        sandbox.write("other/index.html", "mine");
        QCOMPARE(sandbox.run({"site", "-o", "other"}).exitCode, 2);
        QCOMPARE(readFile("other/index.html"), "mine");
    }
};

REGISTER_TEST(WritesTest);
#include "WritesTest.moc"
