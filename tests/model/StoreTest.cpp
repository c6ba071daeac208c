#include "model/store/Store.h"
#include "model/config/Project.h"
#include "model/store/sql/Database.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A latency and a size at each of the commits from `begin` to `end`.
std::string historyCsv(const std::vector<double> &values, std::size_t begin, std::size_t end)
{
    std::string csv = "commit,date,benchmark,value,unit\n";
    for (std::size_t i = begin; i < end; ++i)
        csv += fmt::format("c{0},{1},unet,{2},ms\nc{0},{1},unet,{3},B\n", i, 1700000000 + i,
                           values[i], 100000 + 9 * i + (i > 500 ? 9000 : 0));
    return csv;
}

} // namespace

class StoreTest : public QObject
{
    Q_OBJECT

private slots:
    void repeatedRowsAreSamplesOfOnePoint()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a,10\nc1,a,11\n");
        sandbox.importCsv("commit,benchmark,value\nc1,a,50\n");
        QCOMPARE(sandbox.exported("value"), "11");
        QCOMPARE(sandbox.exported("samples"), "3");
        QCOMPARE(fields(sandbox.json({"series"})["series"], "points"), "1");
    }

    void failedSkippedAbsentAndZeroDiffer()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,metric,value,unit,status\nc1,a,latency,,,failed\nc2,a,"
                          "latency,0,ms,ok\nc3,b,latency,1,ms,ok\nc4,a,latency,,,skipped\n");
        QCOMPARE(sandbox.exported("status", "a"), "failed ok skipped");
        QCOMPARE(sandbox.exported("value", "a"), "null 0 null");
        QCOMPARE(fields(sandbox.json({"series", "a"})["series"], "unit"), "s");
    }

    void aRunIsStoredOncePerCommitAndMachine()
    {
        Sandbox sandbox;
        const char *csv = "benchmark,metric,value\nunet,dispatches,1236\n";
        QCOMPARE(sandbox.importCsv(csv, {"--commit", "abc1234"})["runs_added"], 1);
        QCOMPARE(
            sandbox.importCsv(csv, {"--commit", "abc1234def", "--branch", "main"})["runs_known"],
            1);
        QCOMPARE(sandbox.importCsv(csv, {"--commit", "fed4321"})["runs_added"], 1);
        QCOMPARE(
            sandbox.importCsv(csv, {"--commit", "fed4321", "--machine", "other"})["runs_added"], 1);
        QCOMPARE(sandbox.exported("commit"), "abc1234def fed4321 fed4321");
        QCOMPARE(sandbox.exported("samples"), "1 1 1");
    }

    void aBlankNeverOverwritesAPullRequest()
    {
        Sandbox sandbox;
        const char *csv = "commit,benchmark,value\nc1,a,1\n";
        sandbox.importCsv(csv);
        QCOMPARE(sandbox.exported("on_main"), "true");
        sandbox.importCsv(csv, {"--pr", "7"});
        sandbox.importCsv(csv);
        QCOMPARE(sandbox.exported("on_main"), "false");
    }

    void anAmbiguousHashIsReportedAndJoinsNeither()
    {
        Sandbox sandbox;
        const QJsonObject summary =
            sandbox.importCsv("commit,benchmark,value\nabcdef11,a,1\nabcdef12,a,2\nabcdef1,a,3\n");
        VERIFY_CONTAINS(summary["warnings"][0].toString().toStdString(), "abcdef1 is ambiguous");
        QCOMPARE(sandbox.exported("value"), "1 2 3");
    }

    void aCountThatVariesAtOneCommitIsNoisy()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,metric,value\nc1,a,dispatches,5\n");
        QCOMPARE(fields(sandbox.json({"series"})["series"], "kind"), "exact");
        sandbox.importCsv("commit,benchmark,metric,value\nc1,a,dispatches,6\n");
        QCOMPARE(fields(sandbox.json({"series"})["series"], "kind"), "noisy");
    }

    void updatingTheEndGivesTheFindingsOfAFullPass()
    {
        const std::vector<double> values = noisySeries(
            {{100, 100}, {105, 108}, {120, 104}, {90, 104, 125}, {285, 125}, {200, 110}}, 0.01);
        Sandbox sandbox;
        for (std::size_t begin = 0; begin < values.size(); begin += 36) {
            if (begin != 180) // arrives last, as a backfill
                sandbox.importCsv(historyCsv(values, begin, begin + 36));
            if (begin == 720)
                sandbox.importCsv(historyCsv(values, 180, 216));
        }
        sandbox.importCsv(historyCsv(values, 0, values.size()), {"--db", "whole.db"});
        const QJsonArray findings = sandbox.json({"findings"})["findings"].toArray();
        QVERIFY(findings.size() >= 5);
        QCOMPARE(findings, sandbox.json({"findings", "--db", "whole.db"})["findings"].toArray());
        Database database(".benchtrail/results.db", IfMissing::Fail);
        QCOMPARE(database.value<int>("SELECT count(*) FROM checkpoints"), 2);
    }

    void findingsFollowTheRules()
    {
        Sandbox sandbox;
        sandbox.importCsv(historyCsv(noisySeries({{20, 100}, {20, 106}}, 0.003), 0, 40));
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "commit"), "c20");
        sandbox.write("benchtrail.toml", "[[rules]]\nrelative = \"10%\"\n");
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "commit"), "");
        sandbox.write("benchtrail.toml", "\n[[rules]]\nmetric = \"Latency\"\n");
        VERIFY_CONTAINS(sandbox.run({"findings"}).err,
                        "benchtrail.toml:2: this rule matches no series");
    }

    void thePointsViewServesSqlUsers()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value,unit\nc1,a'); DROP TABLE runs;--,250,ms\n");
        Database database(".benchtrail/results.db", IfMissing::Fail);
        QCOMPARE(database
                     .value<std::string>(
                         "SELECT printf('%s %s %s %s %s %d %s %g %d', benchmark, metric, machine, "
                         "unit, commit_name, on_main, status, value, samples) FROM points")
                     .value(),
                 "a'); DROP TABLE runs;-- latency default s c1 1 ok 0.25 1");
    }

    void thePointsViewGivesEveryDoubleExactly()
    {
        const std::vector<double> values = {0,      1,     -1,      0.1,    1.0 / 3,
                                            -2.5e9, 1e300, 1.7e-17, 1e-300, 123456789.125};
        std::string csv = "commit,benchmark,metric,value\n";
        for (std::size_t i = 0; i < 300; ++i)
            csv += fmt::format("c{},a,score,{}\n", i, values[i % values.size()]);
        Sandbox sandbox;
        sandbox.importCsv(csv);
        const std::vector<double> seen =
            Database(".benchtrail/results.db", IfMissing::Fail)
                .column<double>("SELECT value FROM points ORDER BY position");
        QCOMPARE(seen.size(), 300U);
        for (std::size_t i = 0; i < seen.size(); ++i)
            QVERIFY2(seen[i] == values[i % values.size()], fmt::format("{}", seen[i]).c_str());
    }

    void foreignAndNewerDatabasesAreLeftAlone()
    {
        Sandbox sandbox;
        Database("foreign.db", IfMissing::Create).executeScript("CREATE TABLE theirs (x)");
        const Store created({.databaseFile = "newer.db"}, IfMissing::Create);
        Database("newer.db", IfMissing::Fail).executeScript("PRAGMA user_version = 99");
        sandbox.write("text.db", "This file is only some notes.");
        sandbox.write("a.csv", "benchmark,value\na,1\n");
        for (const auto &[file, cause] : {std::pair("foreign.db", "not a benchtrail database"),
                                          std::pair("newer.db", "Upgrade benchtrail"),
                                          std::pair("text.db", "not a database")}) {
            const std::string before = readFile(file);
            const Outcome outcome = sandbox.run({"import", "a.csv", "--db", file});
            QCOMPARE(outcome.exitCode, 2);
            VERIFY_CONTAINS(outcome.err, cause);
            QVERIFY(readFile(file) == before);
        }
    }

    void anAliasJoinsARenamedBenchmarkAndCanBeUndone()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,metric,value\nc4,unet,dispatches,10\nc5,unet,"
                          "dispatches,10\nc6,sdxl_unet,dispatches,12\n");
        const auto verdicts = [&] {
            return fields(sandbox.json({"compare", "c6"})["comparisons"][0].toObject()["rows"],
                          "verdict");
        };
        QCOMPARE(verdicts(), "missing new");
        sandbox.write("benchtrail.toml", "[aliases]\nunet = \"sdxl_unet\"\n");
        QCOMPARE(verdicts(), "regression");
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "commit"), "c6");
        sandbox.importCsv("commit,benchmark,metric,value\nc7,unet,dispatches,12\n");
        QCOMPARE(sandbox.exported("benchmark"), "sdxl_unet sdxl_unet sdxl_unet sdxl_unet");
        sandbox.write("benchtrail.toml", "");
        QCOMPARE(sandbox.exported("benchmark"), "sdxl_unet unet unet unet");
    }
};

REGISTER_TEST(StoreTest);
#include "StoreTest.moc"
