#include "model/base/Text.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

constexpr const char *header = "commit,branch,benchmark,value,unit\n";

/// Returns a CSV of series `s0`, `s1` and so on, which stay near 100 ms. `spikeRate` is the share
/// of points that are isolated spikes, 10% to 60% slower.
std::string unchangedHistory(unsigned seriesCount, int commitCount, double noise,
                             double spikeRate = 0)
{
    std::string csv = header;
    for (unsigned series = 0; series < seriesCount; ++series) {
        const std::vector<double> values = noisySeries({{commitCount, 100}}, noise, series + 1);
        const std::vector<double> dice = noisySeries({{commitCount, 1}}, 1, series + 5000);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double chance = std::erfc(std::log(dice[i]) / std::sqrt(2)) / 2;
            csv += fmt::format("c{},main,s{},{},ms\n", i, series,
                               values[i] * (chance < spikeRate ? 1.1 + chance / spikeRate / 2 : 1));
        }
    }
    return csv;
}

/// Returns a CSV of one run of a pull request. `valueOf` gives each series' time in milliseconds.
std::string runOf(unsigned seriesCount, const std::function<double(unsigned)> &valueOf)
{
    std::string csv = header;
    for (unsigned series = 0; series < seriesCount; ++series)
        csv += fmt::format("pr,topic,s{},{},ms\n", series, valueOf(series));
    return csv;
}

/// Returns a run in which `s0` takes `first` milliseconds and every other series takes 100.
std::string runWith(double first, unsigned seriesCount = 1)
{
    return runOf(seriesCount, [first](unsigned series) { return series == 0 ? first : 100; });
}

std::size_t regressionsIn(const QJsonArray &rows)
{
    return static_cast<std::size_t>(
        std::count_if(rows.begin(), rows.end(),
                      [](const QJsonValue &row) { return row["verdict"] == "regression"; }));
}

/// Returns the share of commits that `backtest` counts as false alarms. If it reports none, the
/// result is NaN, which fails every comparison.
double wronglyRed(const Sandbox &sandbox)
{
    return sandbox.json({"backtest"}).value("machines")[0]["wrongly_red"].toDouble(std::nan(""));
}

} // namespace

/// How `compare` keeps false alarms within their budget, and how `backtest` measures them.
class FalseAlarmsTest : public QObject
{
    Q_OBJECT

private slots:
    void theBudgetHoldsForFewSeriesAndManyAndForAnyTail_data()
    {
        QTest::addColumn<unsigned>("seriesCount");
        QTest::addColumn<double>("noise");
        QTest::addColumn<double>("spikeRate");
        QTest::newRow("ten, quiet") << 10U << 0.01 << 0.0;
        QTest::newRow("ten, spiky") << 10U << 0.03 << 0.03;
        QTest::newRow("hundreds, noisy") << 300U << 0.05 << 0.0;
        QTest::newRow("a thousand, spiky") << 1000U << 0.02 << 0.02;
    }
    void theBudgetHoldsForFewSeriesAndManyAndForAnyTail()
    {
        QFETCH(unsigned, seriesCount);
        QFETCH(double, noise);
        QFETCH(double, spikeRate);
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(seriesCount, 160, noise, spikeRate));
        const double share = wronglyRed(sandbox);
        QVERIFY2(share >= 0 && share <= 0.15, std::to_string(share).c_str());
    }

    void oneKeySetsTheBudget()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(40, 240, 0.02, 0.02));
        sandbox.write("benchtrail.toml", "false_alarm_budget = \"40%\"\n");
        QVERIFY(wronglyRed(sandbox) > 0.2);
        sandbox.write("benchtrail.toml", "false_alarm_budget = \"2%\"\n");
        QVERIFY(wronglyRed(sandbox) <= 0.04);
        for (const char *bad : {"\"0%\"", "\"80%\"", "0.1", "\"often\""}) {
            sandbox.write("benchtrail.toml", fmt::format("false_alarm_budget = {}\n", bad));
            const Outcome outcome = sandbox.run({"backtest"});
            QCOMPARE(outcome.exitCode, 2);
            VERIFY_CONTAINS(outcome.err, "false_alarm_budget");
        }
    }

    void aCleanRerunClearsASpikeAndOneThatAgreesDoesNot()
    {
        for (const bool isStored : {false, true}) {
            for (const double second : {101, 158}) {
                Sandbox sandbox;
                sandbox.importCsv(unchangedHistory(1, 30, 0.005));
                sandbox.write("runs/run-1.csv", runWith(160));
                sandbox.write("runs/run-2.csv", runWith(second));
                if (isStored)
                    sandbox.json({"import", "runs"});
                const QJsonArray rows = comparedRows(sandbox, {isStored ? "pr" : "./runs"});
                QCOMPARE(fields(rows, "verdict"), second == 101 ? "inconclusive" : "regression");
                QCOMPARE(contains(fields(rows, "note"), "a rerun did not repeat it"),
                         second == 101);
            }
        }
    }

    void oneOldSpikeDoesNotOutweighTwoRunsThatAgree()
    {
        Sandbox sandbox;
        std::string csv = header;
        int commit = 0;
        for (const double value : noisySeries({{10, 100}, {1, 1000}, {9, 100}}, 0.005))
            csv += fmt::format("c{},main,s0,{},ms\n", commit++, value);
        sandbox.importCsv(csv);
        sandbox.write("runs/run-1.csv", runWith(200));
        QCOMPARE(fields(comparedRows(sandbox, {"runs"}), "worth_rerun"), "true");
        sandbox.write("runs/run-2.csv", runWith(201));
        QCOMPARE(fields(comparedRows(sandbox, {"runs"}), "verdict"), "regression");
    }

    void aRerunThatRepeatsPartOfAChangeIsNotedAndJudgedByTheRule()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(1, 30, 0.005));
        sandbox.write("runs/run-1.csv", runWith(160));
        sandbox.write("runs/run-2.csv", runWith(107));
        QCOMPARE(fields(comparedRows(sandbox, {"runs"}), "verdict"), "regression");
        VERIFY_CONTAINS(fields(comparedRows(sandbox, {"runs"}), "note"),
                        "did not repeat all of it");
        sandbox.write("benchtrail.toml", "[[rules]]\nabsolute = \"20 ms\"\n");
        QCOMPARE(fields(comparedRows(sandbox, {"runs"}), "verdict"), "inconclusive");
    }

    void theSmallestChangeCoversOnlyBenchmarksThatStillRun()
    {
        Sandbox sandbox;
        std::string csv = unchangedHistory(1, 100, 0.002);
        int commit = 0;
        for (const double value : noisySeries({{40, 100}}, 0.1))
            csv += fmt::format("c{},main,removed,{},ms\n", commit++, value);
        sandbox.importCsv(csv);
        QCOMPARE(sandbox.json({"backtest"}).value("machines")[0]["smallest_change"].toDouble(),
                 0.04);
    }

    void aRerunClearsASpikeWithNoHistoryToo()
    {
        const Sandbox sandbox;
        sandbox.write("base.csv", "benchmark,value,unit\ns0,100,ms\n");
        sandbox.write("runs/run-1.csv", runWith(160));
        sandbox.write("runs/run-2.csv", runWith(101));
        QCOMPARE(fields(comparedRows(sandbox, {"base.csv", "runs"}), "verdict"), "inconclusive");
    }

    void whatOneRunCannotProveIsWorthARerunThatConfirmsIt()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(60, 50, 0.005, 0.02));
        sandbox.write("runs/run-1.csv", runWith(125, 60));
        QCOMPARE(regressionsIn(comparedRows(sandbox, {"runs"})), 0U);
        QVERIFY(comparedRows(sandbox, {"runs"})[0].toObject()["worth_rerun"].toBool());
        const std::string comment = sandbox.run({"compare", "runs", "--markdown"}).out;
        QCOMPARE(std::string(firstLine(comment)),
                 "**No change was found in 60 models.** 1 result is worth a rerun.");
        QVERIFY(comment.find("`s0`") < comment.find("<details>"));
        VERIFY_CONTAINS(comment, "The noise can hide a change of 10%");
        const Outcome gated =
            sandbox.run({"compare", "runs", "--quiet-if-clean", "--fail-on", "regression"});
        QCOMPARE(gated.out, "");
        QCOMPARE(gated.exitCode, 0);

        sandbox.write("runs/run-2.csv", runWith(124, 60));
        const QJsonArray rows = comparedRows(sandbox, {"runs"});
        QCOMPARE(regressionsIn(rows), 1U);
        QCOMPARE(rows[0]["note"].toString(), "a rerun confirmed it");
    }

    void manySeriesTogetherNeedNotMoveAsFarAsOne()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(60, 50, 0.005, 0.02));
        sandbox.write("pr.csv", runOf(60, [](unsigned series) { return series < 20 ? 125 : 100; }));
        QVERIFY(regressionsIn(comparedRows(sandbox, {"pr.csv"})) >= 15);
    }

    void badDaysOfTheMachineHideNoNarrowRegression()
    {
        Sandbox sandbox;
        std::string csv = header;
        for (unsigned series = 0; series < 30; ++series) {
            const std::vector<double> values = noisySeries({{40, 100}}, 0.005, series + 1);
            for (std::size_t i = 0; i < values.size(); ++i)
                csv += fmt::format("c{},main,s{},{},ms\n", i, series,
                                   values[i] * (i % 8 == 3 || i == 12 ? 4 : 1));
        }
        sandbox.importCsv(csv);
        sandbox.write("narrow.csv", runWith(110, 30));
        sandbox.write("broad.csv", runOf(30, [](unsigned) { return 350; }));
        QCOMPARE(regressionsIn(comparedRows(sandbox, {"narrow.csv"})), 1U);
        QCOMPARE(regressionsIn(comparedRows(sandbox, {"broad.csv"})), 0U);
    }

    void aBaselineOfTheSameJobSeesThroughANoisyMachine()
    {
        Sandbox sandbox;
        const std::vector<double> luck = noisySeries({{40, 1}}, 0.15);
        std::string csv = header;
        for (unsigned series = 0; series < 12; ++series) {
            const std::vector<double> values = noisySeries({{40, 100}}, 0.005, series + 2);
            for (std::size_t i = 0; i < luck.size(); ++i)
                csv += fmt::format("c{},main,s{},{},ms\n", i, series, values[i] * luck[i]);
        }
        sandbox.importCsv(csv);
        sandbox.write("pr.csv", runWith(112, 12));
        sandbox.write("base.csv", runWith(100, 12));
        QCOMPARE(regressionsIn(comparedRows(sandbox, {"pr.csv"})), 0U);
        QCOMPARE(regressionsIn(comparedRows(sandbox, {"pr.csv", "--base", "main=base.csv"})), 1U);
    }

    void aRuleStillSetsTheThreshold()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(1, 30, 0.001));
        const auto verdictAt = [&](double value, const char *threshold) {
            sandbox.write("benchtrail.toml",
                          fmt::format("[[rules]]\nrelative = \"{}\"\n", threshold));
            sandbox.write("pr.csv", runWith(value));
            return fields(comparedRows(sandbox, {"pr.csv"}), "verdict");
        };
        QCOMPARE(verdictAt(101.6, "1%"), "regression");
        QCOMPARE(verdictAt(115, "20%"), "unchanged");
        QCOMPARE(verdictAt(121, "20%"), "regression");
    }

    void aBacktestGivesTheVerdictsThatCompareGives()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(20, 70, 0.02, 0.02));
        sandbox.write("benchtrail.toml", "false_alarm_budget = \"30%\"\n");
        int red = 0;
        for (int commit = 5; commit < 67; ++commit)
            red += regressionsIn(comparedRows(sandbox, {fmt::format("c{}", commit)})) > 0 ? 1 : 0;
        QVERIFY(red > 3);
        const QJsonValue machine = sandbox.json({"backtest"}).value("machines")[0];
        QCOMPARE(machine["commits"].toInt(), 62);
        QCOMPARE(machine["red"].toDouble(), red / 62.0);
        QCOMPARE(sandbox.json({"backtest", "--commits", "10"})["commits"].toInt(), 10);
    }

    void aBacktestTellsASpikeFromAStepAndNamesTheNoisiest()
    {
        Sandbox sandbox;
        std::string csv = "commit,machine,benchmark,value,unit\n";
        const std::vector<double> noise = noisySeries({{58, 1}}, 0.003);
        for (std::size_t i = 0; i < noise.size(); ++i)
            csv += fmt::format("c{0},x,step,{1},ms\nc{0},y,spike,{2},ms\n", i,
                               noise[i] * (i < 20 ? 100 : 130), noise[i] * (i == 40 ? 200 : 100));
        sandbox.importCsv(csv);
        const QJsonObject backtest = sandbox.json({"backtest"});
        QCOMPARE(fields(backtest["machines"], "machine"), "x y");
        QCOMPARE(fields(backtest["machines"], "red"), "0.02 0.02");
        QCOMPARE(fields(backtest["machines"], "wrongly_red"), "0 0.02");
        QCOMPARE(backtest["machines"][0]["smallest_change"].toDouble(), 0.04);
        QCOMPARE(fields(backtest["machines"][1]["noisiest"], "benchmark"), "spike");
        VERIFY_CONTAINS(sandbox.run({"backtest"}).out,
                        "4.0% (2) would have been red, and 2.0% (1) wrongly");
        QCOMPARE(fields(sandbox.json({"backtest", "st*"})["machines"], "machine"), "x");
    }

    void aBacktestOfTooLittleHistorySaysSo()
    {
        Sandbox sandbox;
        sandbox.importCsv(unchangedHistory(1, 4, 0.01));
        VERIFY_CONTAINS(sandbox.run({"backtest"}).out, "No commit could be replayed");
        QVERIFY(sandbox.json({"backtest"}).value("machines")[0]["red"].isNull());
    }
};

REGISTER_TEST(FalseAlarmsTest);
#include "FalseAlarmsTest.moc"
