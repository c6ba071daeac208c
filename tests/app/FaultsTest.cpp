#include "model/base/Files.h"
#include "model/results/Golden.h"
#include "model/store/sql/Database.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QString>
#include <QStringList>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <linux/capability.h>
#include <random>
#include <string>
#include <sys/prctl.h>
#include <thread>
#include <vector>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

/// Creates a repository whose branch `data` has results for the commits abc0010 to abc0039. The
/// benchmark gets 30% slower at abc0030.
void writeHistory(const char *path, const std::string &benchmark)
{
    ScratchRepository results(path);
    for (int i = 10; i < 40; ++i)
        results.commit(
            "data", fmt::format("abc00{}", i),
            {{"run.json", benchmarkJson({{benchmark, (i < 30 ? 10 : 13) + 0.01 * (i % 3)}})}});
}

bool isSound(const fs::path &file)
{
    return !fs::exists(file)
           || Database(file, IfMissing::Fail).value<std::string>("PRAGMA integrity_check") == "ok";
}

} // namespace

/// Commands that are killed or run at once, and databases that are damaged, locked, full or
/// read-only.
class FaultsTest : public QObject
{
    Q_OBJECT

private slots:
    void repeatingACommandCompletesItAfterAKillAtAnyMoment()
    {
        const Sandbox sandbox;
        writeHistory("results.git", "a");
        const std::vector<QStringList> commands = {{"import", "results.git", "--ref", "data"},
                                                   {"triage", "decide", "abc0030", "accepted"},
                                                   {"accept", "abc0039"}};
        const auto reset = [&] {
            fs::remove_all(".benchtrail");
            sandbox.write(goldensFileName,
                          "\"a\".latency.default = { value = \"10 ms\" } # ours\n");
        };
        const auto state = [&] {
            return sandbox.run({"export"}).out + sandbox.run({"triage", "--all"}).out
                   + readFile(goldensFileName);
        };
        reset();
        std::vector<qint64> durations;
        for (const QStringList &command : commands) {
            QProcess process;
            QElapsedTimer clock;
            clock.start();
            startBenchtrail(process, command);
            QVERIFY(process.waitForFinished() && process.exitCode() == 0);
            durations.push_back(clock.nsecsElapsed() / 1000);
        }
        const std::string undisturbed = state();

        std::mt19937 dice(1);
        for (int round = 0; round < 67; ++round) {
            reset();
            for (std::size_t i = 0; i < commands.size(); ++i) {
                QProcess process;
                startBenchtrail(process, commands[i]);
                std::this_thread::sleep_for(std::chrono::microseconds(
                    std::uniform_int_distribution<qint64>(0, durations[i])(dice)));
                process.kill();
                process.waitForFinished();
                QVERIFY(isSound(".benchtrail/results.db"));
                QVERIFY(readFile(goldensFileName).ends_with("# ours\n"));
                QCOMPARE(sandbox.run(toStdStrings(commands[i])).exitCode, 0);
            }
            QCOMPARE(state(), undisturbed);
        }
    }

    void aDamagedDatabaseIsDiagnosedAndItsDecisionsRescued()
    {
        const Sandbox sandbox;
        writeHistory("results.git", "a");
        sandbox.json({"import", "results.git", "--ref", "data"});
        sandbox.json({"triage", "decide", "abc0030", "noise"});
        QCOMPARE(sandbox.run({"doctor"}).exitCode, 0);
        const std::string damaged =
            readFile(".benchtrail/results.db").replace(100, 20'000, 20'000, 'x');
        sandbox.write(".benchtrail/results.db", damaged);
        VERIFY_CONTAINS(sandbox.run({"findings"}).err, "benchtrail doctor");
        VERIFY_CONTAINS(sandbox.run({"doctor"}).out, "--rescue");
        QCOMPARE(readFile(".benchtrail/results.db"), damaged);
        VERIFY_CONTAINS(sandbox.run({"doctor", "--rescue"}).err, "1 decision restored");
        sandbox.json({"import", "results.git", "--ref", "data"});
        QCOMPARE(fields(sandbox.json({"triage", "--all"})["incidents"], "ruling"), "noise");
    }

    void aLockedForeignOrNewerDatabaseIsNamedAndLeftAlone()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,1\n");
        Database holder(".benchtrail/results.db", IfMissing::Fail);
        holder.executeScript("BEGIN EXCLUSIVE");
        VERIFY_CONTAINS(sandbox.run({"doctor"}).out, "Another program is holding it");
        holder.executeScript("PRAGMA user_version = 99; COMMIT");
        Database("foreign.db", IfMissing::Create).executeScript("CREATE TABLE theirs (x)");
        for (const auto &[file, message] :
             {std::pair(".benchtrail/results.db", "Upgrade benchtrail"),
              std::pair("foreign.db", "not a benchtrail database")}) {
            const std::string before = readFile(file);
            VERIFY_CONTAINS(sandbox.run({"doctor", "--db", file}).out, message);
            VERIFY_CONTAINS(sandbox.run({"doctor", "--rescue", "--db", file}).err, message);
            VERIFY_CONTAINS(sandbox.run({"import", "results-1.csv", "--db", file}).err, message);
            QCOMPARE(readFile(file), before);
        }
    }

    void aDatabaseThatCannotGrowKeepsWhatItHad()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,1\n");
        std::string csv = "commit,benchmark,value\n";
        for (int i = 0; i < 5000; ++i)
            csv += fmt::format("c2,b{},1\n", i);
        sandbox.write("large.csv", csv);
        QProcess process;
        // A limit on the size of files stands in for a full disk.
        process.setChildProcessModifier([size = fs::file_size(".benchtrail/results.db")] {
            std::signal(SIGXFSZ, SIG_IGN);
            const rlimit limit{size, size};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        startBenchtrail(process, {"import", "large.csv"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 3);
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(), "free space");
        QCOMPARE(sandbox.exported("benchmark"), "a");

        const std::string goldens = "\"a\".value.default = { value = 1 }\n#"
                                    + std::string(fs::file_size(".benchtrail/results.db"), '-');
        sandbox.write(goldensFileName, goldens);
        startBenchtrail(process, {"accept", "--set", "a:value:default=2"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 3);
        QCOMPARE(readFile(goldensFileName), goldens);
    }

    void aReadOnlyFolderIsNamedAndStillRead()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,1\n");
        sandbox.write("next.csv", "commit,benchmark,value\nc2,a,2\n");
        const auto run = [](const QStringList &arguments) {
            QProcess process;
            // The tests may run as root, which ignores file permissions unless it drops this
            // capability.
            process.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
            startBenchtrail(process, arguments);
            process.waitForFinished();
            return fmt::format(
                "{}: {}", process.exitCode(),
                (process.readAllStandardOutput() + process.readAllStandardError()).toStdString());
        };
        QProcess::execute("chmod", {"-R", "a-w", "."});
        const std::vector<std::string> outcomes = {run({"import", "next.csv"}),
                                                   run({"accept", "--set", "a:latency:m=1s"}),
                                                   run({"doctor"}), run({"export"})};
        QProcess::execute("chmod", {"-R", "u+w", "."});
        VERIFY_CONTAINS(outcomes[0], "3: error: ");
        VERIFY_CONTAINS(outcomes[0], "permissions");
        VERIFY_CONTAINS(outcomes[1], "cannot be written");
        VERIFY_CONTAINS(outcomes[2], "cannot be written to");
        VERIFY_CONTAINS(outcomes[3], "c1,");
        QCOMPARE(sandbox.exported("commit"), "c1");
    }

    void fourImportsAtOnceLoseNothing()
    {
        const Sandbox sandbox;
        std::array<QProcess, 4> processes;
        for (std::size_t i = 0; i < processes.size(); ++i)
            writeHistory(fmt::format("{}.git", i).c_str(), fmt::format("b{}", i));
        for (std::size_t i = 0; i < processes.size(); ++i)
            startBenchtrail(processes.at(i), {"import", QString("%1.git").arg(i), "--ref", "data"});
        for (QProcess &process : processes) {
            QVERIFY(process.state() == QProcess::NotRunning || process.waitForFinished(100'000));
            QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        }
        QCOMPARE(fields(sandbox.json({"series"})["series"], "points"), "30 30 30 30");
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "commit"),
                 "abc0030 abc0030 abc0030 abc0030");
    }
};

REGISTER_TEST(FaultsTest);

#include "FaultsTest.moc"
