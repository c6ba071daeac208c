#include "model/base/Process.h"
#include "model/base/Text.h"
#include "tests/support/Answers.h"
#include "tests/support/Commands.h"
#include "tests/support/Test.h"

#include <QProcess>

#include <fmt/format.h>

#include <array>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

/// Commands that run at once, and a database that something else has damaged.
class SoundnessTest : public QObject
{
    Q_OBJECT

private slots:
    void aForgetDuringAnImportMisfilesNothing()
    {
        const Sandbox sandbox;
        // The import reads three pipes, so that the script controls its pace. The pause of a second
        // makes it store a batch. `forget` may have to wait until the import ends, so the script
        // waits at most two seconds for `forget` before it feeds the last pipe.
        const std::string script = R"sh(
            header=commit,machine,benchmark,value
            mkfifo first second third
            "$0" import first second third & import=$!
            printf '%s\n' $header v1,old,unet,1 >first
            sleep 1
            printf '%s\n' $header v2,old,unet,2 >second
            sleep 0.2
            { "$0" forget --machine old --yes; touch ended; } &
            for try in $(seq 20); do test -e ended || sleep 0.1; done
            printf '%s\n' $header v3,new,clip,70 v4,old,unet,4 >third
            wait $import; status=$?
            wait
            exit $status)sh";
        Progress progress;
        const ProcessOutcome outcome =
            runProcess({.command = {"sh", "-c", script, siblingProgram("benchtrail")},
                        .timeLimit = std::chrono::minutes(2)},
                       progress);
        QVERIFY2(outcome.succeeded(), outcome.describeFailure().c_str());
        QCOMPARE(sandbox.exported("value", "clip"), "70");
        QCOMPARE(sandbox.exported("machine", "clip"), "new");
        QVERIFY(!contains(sandbox.run({"export", "unet"}).out, ",new,"));
        QCOMPARE(sandbox.run({"doctor"}).exitCode, 0);
    }

    void twoImportsOfOneBranchAtOnceBothSucceed()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        for (int i = 10; i < 40; ++i)
            results.commit("data", fmt::format("abc00{}", i),
                           {{"run.json", benchmarkJson({{"unet", i}})}});
        const std::string alone = freshAnswers(sandbox, {"import", "results.git", "--ref", "data"});
        for (int round = 0; round < 10; ++round) {
            fs::remove_all(".benchtrail");
            std::array<QProcess, 2> processes;
            for (QProcess &process : processes)
                startBenchtrail(process, {"import", "results.git", "--ref", "data"});
            for (QProcess &process : processes) {
                QVERIFY(process.state() == QProcess::NotRunning || process.waitForFinished());
                QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
            }
            QCOMPARE(storedAnswers(sandbox), alone);
        }
    }

    void doctorFindsResultsWithoutTheirSeries_data()
    {
        QTest::addColumn<QString>("table");
        QTest::newRow("derived") << "series";
        QTest::newRow("fact") << "stated_series";
    }

    void doctorFindsResultsWithoutTheirSeries()
    {
        QFETCH(QString, table);
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nv1,unet,1\nv1,clip,2\n");
        QCOMPARE(sandbox.run({"doctor"}).exitCode, 0);
        runSql(databaseFile, "DELETE FROM " + table.toStdString() + " WHERE benchmark = 'unet'");
        QCOMPARE(sandbox.run({"doctor"}).exitCode, 2);
    }

    void aRescuedDatabaseKnowsItsSources()
    {
        const Sandbox sandbox;
        sandbox.write("out/r.csv", csvWithStep("unet"));
        sandbox.json({"import", "out"});
        const std::string before = storedAnswers(sandbox);
        sandbox.write(databaseFile, readFile(databaseFile).replace(0, 100, 100, 'x'));
        QCOMPARE(sandbox.run({"doctor", "--rescue"}).exitCode, 0);
        sandbox.json({"sync"});
        QCOMPARE(storedAnswers(sandbox), before);
    }

    void anEmptiedDatabaseIsNotTakenAsNew_data()
    {
        QTest::addColumn<QString>("command");
        for (const char *command : {"export", "findings", "triage", "sync", "import r.csv"})
            QTest::newRow(command) << command;
    }

    void anEmptiedDatabaseIsNotTakenAsNew()
    {
        QFETCH(QString, command);
        const Sandbox sandbox;
        sandbox.write("r.csv", csvWithStep("unet"));
        sandbox.json({"import", "r.csv"});
        sandbox.json({"triage", "decide", "v13", "accepted"});
        fs::resize_file(databaseFile, 0);
        QCOMPARE(sandbox.run({"doctor"}).exitCode, 2);

        VERIFY_CONTAINS(sandbox.run(toStdStrings(command.split(' '))).err, "results.db");
    }
};

REGISTER_TEST(SoundnessTest);
#include "SoundnessTest.moc"
