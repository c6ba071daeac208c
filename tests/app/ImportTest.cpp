#include "app/workflows/importing/Import.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <QProcess>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Stops an import after `steps` checks for cancellation. It cancels as Ctrl+C does, or throws an
/// error if `isAbrupt` is set.
class Interruption : public Progress
{
public:
    Interruption(int steps, bool isAbrupt) : m_steps(steps), m_isAbrupt(isAbrupt) {}

protected:
    bool isCancelled() override
    {
        if (m_steps-- > 0)
            return false;
        if (m_isAbrupt)
            throw MachineError("Stopped abruptly");
        return true;
    }

private:
    int m_steps;
    bool m_isAbrupt;
};

} // namespace

class ImportTest : public QObject
{
    Q_OBJECT

private slots:
    void anInterruptedImportIsCompletedByRepeatingIt()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        int number = 0;
        for (const double value : noisySeries({{12, 100}, {12, 120}}, 0.005))
            results.commit("data", fmt::format("Results of abc{:04}", ++number),
                           {{"a.json", benchmarkJson({{"a", value}})},
                            {"b.json", benchmarkJson({{"b", value}})}});
        sandbox.json({"import", "results.git", "--ref", "data", "--db", "whole.db"});
        const QJsonObject findings = sandbox.json({"findings", "--db", "whole.db"});
        QCOMPARE(fields(findings["findings"], "commit"), "abc0013 abc0013");

        for (const int steps : {0, 1, 7, 30, 47, 48, 49}) {
            for (const bool isAbrupt : {false, true}) {
                const std::string database = fmt::format("{}-{}.db", steps, isAbrupt);
                Interruption interruption(steps, isAbrupt);
                VERIFY_CONTAINS(errorOf([&] {
                                    importResults(findProject(".", {database}),
                                                  {.sources = {{"results.git", "data"}}},
                                                  interruption);
                                }),
                                "Stopped");
                const QJsonObject summary =
                    sandbox.json({"import", "results.git", "--ref", "data", "--db", database});
                if (!isAbrupt) // cancelling keeps every run that was read so far
                    QCOMPARE(summary["runs_known"].toInt(), std::min(steps, 48));
                QCOMPARE(sandbox.json({"export", "--db", database}),
                         sandbox.json({"export", "--db", "whole.db"}));
                QCOMPARE(sandbox.json({"findings", "--db", database}), findings);
            }
        }
    }

    void aBadFileChangesNothing()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,1\n");
        sandbox.write("bad.csv", "commit,benchmark,value\nc1,a,5\nc2,a,2\nc3,a,oops\n");
        const std::string before = readFile(".benchtrail/results.db");
        const Outcome outcome = sandbox.run({"import", "bad.csv"});
        QCOMPARE(outcome.exitCode, 2);
        VERIFY_CONTAINS(outcome.err, "bad.csv:4: the value \"oops\" is not a number");
        QVERIFY(readFile(".benchtrail/results.db") == before);
    }

    void aFolderIsImportedAroundItsDamagedFiles()
    {
        const Sandbox sandbox;
        sandbox.write("in/good.json", benchmarkJson({{"a", 1}}, R"("gitrev": "abc1234")"));
        sandbox.write("in/cut.json", "{\n\"benchmarks\": [");
        sandbox.write("in/notes.txt", "Nothing to see");
        const QJsonObject summary = sandbox.json({"import", "in"});
        QCOMPARE(summary["runs_added"], 1);
        QCOMPARE(summary["files_skipped"], 2);
        VERIFY_CONTAINS(summary["warnings"][0].toString().toStdString(), "in/cut.json:2: ");
        QCOMPARE(sandbox.run({"import", "in", "--strict"}).exitCode, 2);
        QCOMPARE(sandbox.run({"import", "in/notes.txt"}).exitCode, 2);
        sandbox.write("empty/notes.txt", "");
        QCOMPARE(sandbox.run({"import", "empty"}).exitCode, 2);
    }

    void modelsAndMachinesAreNeverPooledSilently()
    {
        const Sandbox sandbox;
        sandbox.write("models/unet.json", benchmarkJson({{"BM_main", 255}}));
        sandbox.write("models/clip.json", benchmarkJson({{"BM_main", 14}}));
        VERIFY_CONTAINS(sandbox.run({"import", "models", "--commit", "c1"}).err, "--benchmark");
        VERIFY_CONTAINS(sandbox.run({"compare", "models", "models"}).err, "--benchmark");
        QCOMPARE(sandbox
                     .run({"import", "models", "--commit", "c1", "--path-pattern",
                           "{benchmark}.json", "--db", "apart.db"})
                     .err,
                 "");
        QCOMPARE(fields(sandbox.json({"series", "--db", "apart.db"})["series"], "benchmark"),
                 "clip unet");

        sandbox.write("hosts/run-1.json", benchmarkJson({{"a", 1}}, R"("host_name": "x")"));
        sandbox.write("hosts/run-2.json", benchmarkJson({{"a", 2}}, R"("host_name": "y")"));
        VERIFY_CONTAINS(sandbox.run({"import", "hosts", "--commit", "c1"}).err,
                        "--machine-from host");
        sandbox.json(
            {"import", "hosts", "--commit", "c1", "--machine-from", "host", "--db", "hosts.db"});
        QCOMPARE(fields(sandbox.json({"series", "--db", "hosts.db"})["series"], "machine"), "x y");
    }

    void aCopyOfAFileWithNoCommitIsTheSameRun()
    {
        const Sandbox sandbox;
        sandbox.write("a.json", benchmarkJson({{"a", 1}}));
        sandbox.write("b.json", benchmarkJson({{"a", 1}}));
        std::filesystem::last_write_time("b.json", std::filesystem::last_write_time("a.json")
                                                       - std::chrono::hours(5));
        QCOMPARE(sandbox.json({"import", "a.json"})["runs_added"], 1);
        QCOMPARE(sandbox.json({"import", "b.json"})["runs_added"], 0);
    }

    void importingAnExportGivesTheSamePoints()
    {
        Sandbox sandbox;
        sandbox.importCsv(
            "commit,date,branch,benchmark,metric,value,unit,better,status\n"
            "c2,2025-01-02,,\"=SUM(1,\"\"2\"\")\",latency,0.1,ms,,\nc2,2025-01-02,,\"=SUM(1,"
            "\"\"2\"\")\",latency,0.3,ms,,\n"
            "c1,2025-01-01,,b,score,-7,,higher,\nc3,2025-01-03,topic,b,score,,,,failed\n");
        const std::string csv = sandbox.run({"export"}).out;
        VERIFY_CONTAINS(csv, ",\"'=SUM(1,\"\"2\"\")\",");
        sandbox.importCsv(csv, {"--db", "copy.db"});
        QCOMPARE(sandbox.json({"export", "--db", "copy.db"}), sandbox.json({"export"}));
        QCOMPARE(sandbox.json({"series", "--db", "copy.db"}), sandbox.json({"series"}));
    }

    void theProgramReadsStandardInputAndNeedsNoDisplay()
    {
        const Sandbox sandbox;
        const auto run = [](const QStringList &arguments, const QByteArray &input) {
            QProcess program;
            program.setEnvironment({"LC_ALL=C"});
            startBenchtrail(program, arguments);
            program.write(input);
            program.closeWriteChannel();
            program.waitForFinished();
            return Outcome{program.exitCode(), program.readAllStandardOutput().toStdString(),
                           program.readAllStandardError().toStdString()};
        };
        QCOMPARE(run({"import", "-", "--commit", "c1"}, "benchmark,value\na,4\n").exitCode, 0);
        QCOMPARE(sandbox.exported("value"), "4");
        QCOMPARE(run({"open"}, {}).exitCode, 3);
        const Outcome demo = run({"demo", "--dir", "demo"}, {});
        QCOMPARE(demo.exitCode, 0);
        VERIFY_CONTAINS(demo.out, "sdxl/unet");
        VERIFY_CONTAINS(demo.err, "there is no display");
    }

    void namesThatDifferInANumberAreNotReruns()
    {
        const Sandbox sandbox;
        sandbox.write("in/llama_8b.json", benchmarkJson({{"BM_main", 10}}));
        sandbox.write("in/llama_70b.json", benchmarkJson({{"BM_main", 90}}));
        VERIFY_CONTAINS(sandbox.run({"import", "in", "--commit", "c1"}).err, "--benchmark");
    }

    void aFileThatGrowsAddsOnlyItsNewRows()
    {
        const Sandbox sandbox;
        std::string csv = "commit,benchmark,value\n";
        for (const char *row : {"c1,a,10\n", "c1,b,5\n", "c1,a,20\n", "c1,a,30\n"}) {
            sandbox.write("history.csv", csv += row);
            sandbox.json({"import", "history.csv"});
        }
        QCOMPARE(sandbox.exported("value"), "20 5");
        QCOMPARE(sandbox.exported("samples"), "3 1");
    }

    void equalStatisticsOfTwoModelsAreBothKept()
    {
        const Sandbox sandbox;
        const char *statistics = R"({"stream-aggregate": {"execution": {"dispatch-count": 792}}})";
        sandbox.write("in/unet/compilation_info.json", statistics);
        sandbox.write("in/clip/compilation_info.json", statistics);
        sandbox.json({"import", "in", "--commit", "c1"});
        QCOMPARE(sandbox.exported("benchmark"), "clip unet");
        QCOMPARE(firstComparison(sandbox,
                                 {"in/unet/compilation_info.json", "in/clip/compilation_info.json"})
                     .value("compared"),
                 1);
    }

    void aRunThatWasPlacedByDateMovesToItsCommit()
    {
        Sandbox sandbox;
        sandbox.importCsv("benchmark,value\na,1\n");
        QCOMPARE(sandbox.importCsv("benchmark,value\na,1\n", {"--commit", "abc1234"})["runs_added"],
                 0);
        QCOMPARE(sandbox.exported("commit"), "abc1234");
    }

    void aSecondSuiteDoesNotRepeatTheFirst()
    {
        const Sandbox sandbox;
        const auto suite = [](int date) {
            return fmt::format(
                R"([{{"commit": {{"id": "c1"}}, "date": {}, "benches": [{{"name": "a", "value": 1, "unit": "s"}}]}}])",
                date);
        };
        sandbox.write("data.js", fmt::format(R"({{"lastUpdate": 1, "entries": {{"S": {}}}}})",
                                             suite(1700000000)));
        sandbox.json({"import", "data.js"});
        sandbox.write("data.js",
                      fmt::format(R"({{"lastUpdate": 1, "entries": {{"S": {}, "T": {}}}}})",
                                  suite(1700000000), suite(1700000009)));
        QCOMPARE(sandbox.json({"import", "data.js"})["runs_added"], 1);
    }

    void aByteThatIsNotUtf8IsNamedWithItsLine()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", "benchmark,value\ngröße,1\n# caf\xe9\n");
        VERIFY_CONTAINS(sandbox.run({"import", "a.csv"}).err, "a.csv:3: this line is not UTF-8");
    }

    void aFailureWithNoUnitJoinsItsBenchmark()
    {
        Sandbox sandbox;
        sandbox.importCsv(
            "commit,benchmark,value,unit,status\nc1,a,,,failed\nc2,a,2,GB/s,\nc3,a,,,failed\n");
        QCOMPARE(sandbox.exported("metric"), "bandwidth bandwidth bandwidth");
        QCOMPARE(sandbox.exported("status"), "failed ok failed");
    }

    void repeatedRowsAreSamplesOfOnePoint()
    {
        Sandbox sandbox;
        sandbox.importCsv("benchmark,value\na,10\na,11\na,50\n");
        QCOMPARE(sandbox.exported("value") + " " + sandbox.exported("samples"), "11 3");
    }

    void equalNamesOfTwoFamiliesStayApart()
    {
        const Sandbox sandbox;
        sandbox.write(
            "a.json",
            R"({"benchmarks": [{"name": "Dup", "family_index": 6, "real_time": 1, "time_unit": "s"},
{"name": "Dup", "family_index": 7, "real_time": 2, "time_unit": "s"}]})");
        VERIFY_CONTAINS(sandbox.run({"import", "a.json"}).err, "also named Dup");
        QCOMPARE(sandbox.exported("value"), "1 2");
    }

    void aNewHostNameIsNoNewMachine()
    {
        const Sandbox sandbox;
        for (const int run : {1, 2, 3})
            sandbox.write(
                fmt::format("out/{}.json", run),
                benchmarkJson(
                    {{"a", 1}},
                    fmt::format(
                        R"("host_name": "pod-{0}", "mhz_per_cpu": 300{0}, "commit": "c{0}")",
                        run)));
        sandbox.json({"import", "out"});
        QCOMPARE(fields(sandbox.json({"series"})["series"], "points"), "3");
    }

    void theSameBytesForTwoCommitsAreTwoPoints()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", "benchmark,metric,value\na,dispatches,12\n");
        for (const char *commit : {"c1", "c2", "c2"})
            sandbox.json({"import", "a.csv", "--commit", commit});
        QCOMPARE(sandbox.exported("samples"), "1 1");
    }

    void sideMetricsJoinARunThatWasStoredWithoutThem()
    {
        const Sandbox sandbox;
        const auto import = [&](const char *extra) {
            sandbox.write(
                "data.js",
                fmt::format(
                    R"(window.BENCHMARK_DATA = {{"entries": {{"S": [{{"commit": {{"id": "abc1234"}}, "date": 1700000000000, "tool": "julia", "benches": [{{"name": "f", "value": 5, "unit": "ns", "extra": "{}"}}]}}]}}}})",
                    extra));
            return sandbox.json({"import", "data.js"}).value("runs_added").toInt();
        };
        QCOMPARE(import(""), 1);
        QCOMPARE(import("gctime=0\\nmemory=64\\nallocs=2\\nparams={}"), 0);
        const QJsonValue series = sandbox.json({"series"}).value("series");
        QCOMPARE(fields(series, "metric"), "latency allocations gc_time memory");
        QCOMPARE(fields(series, "better"), "lower none none none");
        QCOMPARE(sandbox.exported("samples"), "1 1 1 1");
    }
};

REGISTER_TEST(ImportTest);
#include "ImportTest.moc"
