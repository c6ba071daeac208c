#include "model/base/Text.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

/// The commands that maintain a project (`init`, `sync` and `forget`), and the checks on a run
/// before it is stored.
class UpkeepTest : public QObject
{
    Q_OBJECT

private slots:
    void initFindsWhatSyncThenImports()
    {
        const Sandbox sandbox;
        std::filesystem::remove("benchtrail.toml");
        runGit({"init", "--quiet", "--initial-branch=main", "."});
        ScratchRepository other(".other.git");
        const std::string built = other.commit("main", "Code", {{"a.c", ""}});
        other.commit("gh-pages", "Results of " + built, {{"a.json", benchmarkJson({{"a", 1}})}});
        other.commit("perf-notes", "Notes", {{"a.json", "{}"}});
        runGit({"fetch", "--quiet", ".other.git", "refs/heads/*:refs/remotes/origin/*"});
        sandbox.write("bench-results/b.json", benchmarkJson({{"b", 2}}));
        sandbox.write("tests/sample.json", benchmarkJson({{"sample", 3}}));
        sandbox.write("ci/suite/net/a_benchmark_mi325.json",
                      R"({"type": "benchmark", "golden_time_ms": 2})");
        sandbox.write("cmake/llvm-hash.txt", "abcdef1234\n");
        QCOMPARE(sandbox.run({"init"}).exitCode, 0);
        const std::string config = readFile("benchtrail.toml");
        VERIFY_CONTAINS(config, "\nllvm = \"cmake/llvm-hash.txt\"");
        VERIFY_CONTAINS(config, "\ngoldens = [\"ci/suite\"]");
        QVERIFY(!contains(config, "perf-notes"));
        QCOMPARE(sandbox.json({"sync"})["order"], "source");
        QCOMPARE(sandbox.exported("benchmark"), "a b");
        QCOMPARE(sandbox.run({"init"}).exitCode, 2);

        sandbox.write("bench-results/c.json", benchmarkJson({{"c", 2}}));
        QCOMPARE(sandbox.json({"sync"})["runs_added"], 1);
    }

    void forgetShowsBeforeItRemoves()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,machine,benchmark,metric,value\nc1,x,a,dispatches,1\nc2,x,a,"
                          "dispatches,9\nc2,y,a,dispatches,5\nc3,x,a,dispatches,1\n");
        sandbox.importCsv(
            "commit,machine,benchmark,metric,value\nc3,x,a,dispatches,1\nc3,x,b,dispatches,4\n");
        QCOMPARE(sandbox.run({"forget", "--yes"}).exitCode, 2);
        VERIFY_CONTAINS(sandbox.run({"forget", "--commit", "c2"}).out,
                        "To remove 2 runs, add --yes");
        QCOMPARE(sandbox.exported("value"), "1 9 1 5 4");
        QVERIFY(!sandbox.json({"findings"})["findings"].toArray().isEmpty());
        sandbox.json({"forget", "--commit", "c2", "--machine", "x", "--yes"});
        QCOMPARE(sandbox.exported("samples"), "1 2 1 1");
        QVERIFY(sandbox.json({"findings"})["findings"].toArray().isEmpty());
        sandbox.json({"forget", "--source", "results-2.csv", "--yes"});
        QCOMPARE(sandbox.exported("samples"), "1 1 1");
        QCOMPARE(sandbox.run({"forget", "--machine", "z"}).exitCode, 2);
    }

    void aForgottenRunReturnsByImportAndNotBySync()
    {
        const Sandbox sandbox;
        ScratchRepository results("r.git");
        const std::string csv = "commit,benchmark,value\nc1,a,1\nc2,a,2\n";
        results.commit("data", "Results", {{"all.csv", csv}});
        sandbox.json({"import", "r.git", "--ref", "data"});
        sandbox.json({"forget", "--commit", "c2", "--yes"});
        results.commit("data", "Results", {{"all.csv", csv + "c3,a,3\n"}});
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("commit"), "c1 c3");
        sandbox.json({"import", "r.git", "--ref", "data"});
        QCOMPARE(sandbox.exported("commit"), "c1 c2 c3");
        QCOMPARE(sandbox.json({"forget", "--source", "r.git/", "--yes"})["runs_removed"], 3);
        results.commit("data", "Results", {{"all.csv", csv + "c4,a,4\n"}});
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("commit"), "");
    }

    void anExportAddsNothingToItsOwnDatabase()
    {
        Sandbox sandbox;
        const auto add = [&](const char *date, double value) {
            sandbox.write("run.json", benchmarkJson({{"a", value}, {"b", 1}}));
            sandbox.json({"import", "run.json", "--commit", "c1", "--date", date});
        };
        add("2025-01-01", 1);
        add("2025-01-02", 2);
        const std::string csv = sandbox.run({"export"}).out;
        QCOMPARE(sandbox.importCsv(csv)["runs_added"], 0);
        QCOMPARE(sandbox.importCsv(sandbox.run({"export", "a"}).out)["runs_added"], 0);
        add("2025-01-03", 3);
        QCOMPARE(sandbox.importCsv(csv)["runs_added"], 0);
        QCOMPARE(sandbox.exported("samples"), "3 3");
        QCOMPARE(sandbox.importCsv(
                     "commit,date,benchmark,value,unit\nc1,2025-01-04,b,1,ms\n")["runs_added"],
                 1);
    }

    void aSkippedCheckIsShownInEveryReport()
    {
        const Sandbox sandbox;
        sandbox.write("bad.json", benchmarkJson({{"a", -1}}));
        sandbox.write("good.json", benchmarkJson({{"a", 1}}));
        VERIFY_CONTAINS(
            sandbox.run({"import", "bad.json", "--commit", "c1", "--db", "checked.db"}).err,
            "is negative");
        VERIFY_CONTAINS(sandbox.run({"import", "bad.json", "--skip-check", "all"}).err,
                        "The checks are: finite, negative");
        const std::string notice = "VALIDATION SKIPPED";
        VERIFY_CONTAINS(
            sandbox.run({"import", "bad.json", "--commit", "c1", "--skip-check", "negative"}).err,
            notice);
        QCOMPARE(sandbox.exported("value"), "-0.001");
        sandbox.json({"import", "good.json", "--commit", "c2"});
        for (const char *command : {"series", "export", "findings"})
            VERIFY_CONTAINS(sandbox.run({command}).err, notice);
        VERIFY_CONTAINS(sandbox.run({"compare", "c2"}).out, notice);
        VERIFY_CONTAINS(sandbox.run({"compare", "c1", "--markdown"}).out, notice);
        VERIFY_CONTAINS(sandbox
                            .run({"compare", "good.json", "good.json", "--skip-check", "unit",
                                  "--quiet-if-clean"})
                            .out,
                        notice);
        QCOMPARE(sandbox.json({"compare", "c2"})["validation_skipped"], "negative");
        QVERIFY(sandbox.json({"compare", "c2", "c2"})["validation_skipped"].isNull());
    }

    void thePinCheckCanBeSkipped()
    {
        const Sandbox sandbox;
        const std::string commit =
            ScratchRepository("source.git").commit("main", "Code", {{"llvm.txt", "abc1234"}});
        sandbox.write("benchtrail.toml", "source = 'source.git'\n[pins]\nllvm = 'llvm.txt'\n");
        sandbox.write("a.json", benchmarkJson({{"a", 1}}));
        std::vector<std::string> command = {"import", "a.json",       "--commit", commit,
                                            "--tag",  "llvm=def5678", "--dry-run"};
        VERIFY_CONTAINS(sandbox.run(command).err, "another pin");
        command.insert(command.end(), {"--skip-check", "pin"});
        QVERIFY(!contains(sandbox.run(command).err, "another pin"));
    }

    void aDoubtfulValueIsKeptAndFlagged()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", "commit,benchmark,metric,value,unit\nc1,a,latency,0,ms\nc1,b,"
                               "latency,4,MB\nc1,c,latency,1e9,s\n");
        const std::string warnings = sandbox.run({"import", "a.csv"}).err;
        VERIFY_CONTAINS(warnings, "latency of a is kept, but flagged: it took no time");
        VERIFY_CONTAINS(warnings, "B is no unit of latency");
        QCOMPARE(sandbox.exported("value"), "0 4000000 1e+09");
    }

    void valuesThatAreNotFiniteAreLeftOut()
    {
        const Sandbox sandbox;
        sandbox.write(
            "a.json",
            R"({"benchmarks": [{"name": "a: NaN, inf", "real_time": 1, "time_unit": "s", "w": NaN, "x": -Infinity, "y": nan, "z": inf}]})");
        VERIFY_CONTAINS(sandbox.run({"import", "a.json"}).err, "is not finite");
        QCOMPARE(sandbox.exported("benchmark"), "a: NaN, inf");
    }
};

REGISTER_TEST(UpkeepTest);
#include "UpkeepTest.moc"
