#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Writes base.csv and head.csv, and compares them. The columns of the given rows are benchmark,
/// metric, value, unit and status.
QJsonObject compareCsvs(const Sandbox &sandbox, const std::string &base, const std::string &head)
{
    sandbox.write("base.csv", "benchmark,metric,value,unit,status\n" + base);
    sandbox.write("head.csv", "benchmark,metric,value,unit,status\n" + head);
    return firstComparison(sandbox, {"base.csv", "head.csv"});
}

} // namespace

/// The verdicts that `compare` gives, and how it reports them.
class CompareTest : public QObject
{
    Q_OBJECT

private slots:
    void twoFilesNeedNoDatabaseAndNoConfig()
    {
        const Sandbox sandbox;
        std::filesystem::remove("benchtrail.toml");
        sandbox.write("a.json", benchmarkJson({{"unet", 255}, {"clip", 14.5}}));
        sandbox.write("b.json", benchmarkJson({{"unet", 278}, {"clip", 14.6}}));
        const Outcome outcome = sandbox.run({"compare", "a.json", "b.json", "--markdown"});
        QCOMPARE(outcome.exitCode, 0);
        QVERIFY(outcome.out.starts_with("**▲ "));
        VERIFY_CONTAINS(outcome.out, "255.0 → 278.0 ms **▲ +9.0%**");
        QVERIFY(!std::filesystem::exists(".benchtrail"));
        QCOMPARE(sandbox.run({"compare", "a.json", "b.json", "--fail-on", "regression"}).exitCode,
                 1);
        QCOMPARE(sandbox.run({"compare", "b.json", "a.json", "--fail-on", "regression"}).exitCode,
                 0);
    }

    void unitsAreConvertedOrRefused()
    {
        const Sandbox sandbox;
        const QJsonObject comparison =
            compareCsvs(sandbox, "a,latency,990,us\nb,latency,1,ms\nc,throughput,0.000,TFLOP/s\n",
                        "a,latency,1.01,ms\nb,latency,1,B\nc,throughput,1,TFLOP/s\n");
        QCOMPARE(fields(comparison["rows"], "verdict"),
                 "not_comparable not_comparable inconclusive");
        QCOMPARE(fields(comparison["rows"], "change"), "null null 0.02020202");
    }

    void aZeroBaseGivesNoRatio()
    {
        const Sandbox sandbox;
        const QJsonObject comparison = compareCsvs(sandbox, "a,spills,0,count\nb,spills,0,count\n",
                                                   "a,spills,0,count\nb,spills,4,count\n");
        QCOMPARE(fields(comparison["rows"], "verdict"), "regression unchanged");
        QCOMPARE(fields(comparison["rows"], "change"), "null null");
        VERIFY_CONTAINS(sandbox.run({"compare", "base.csv", "head.csv", "--markdown"}).out,
                        "+4 (from 0)");
    }

    void eachMetricHasItsOwnDirectionAndThreshold()
    {
        const Sandbox sandbox;
        const QJsonObject comparison =
            compareCsvs(sandbox, "a,,100,ops/s\nb,,10,ms\nc,,100,ms\nc,dispatches,1236,\n",
                        "a,,50,ops/s\nb,,5,ms\nc,,104,ms\nc,dispatches,1237,\n");
        QCOMPARE(fields(comparison["rows"], "metric"), "throughput dispatches latency latency");
        QCOMPARE(fields(comparison["rows"], "verdict"),
                 "regression regression improvement inconclusive");
    }

    void theMeanCoversOnlyWhatWasCompared()
    {
        const Sandbox sandbox;
        const QJsonObject comparison =
            compareCsvs(sandbox, "a,,10,ms\nb,,20,ms\nc,,5,ms\nd,,1000,ms\ne,,1,ms\n",
                        "a,,11,ms\nb,,22,ms\nc,,0,ms,skipped\ne,,0,ms,failed\nf,,0,ms\n");
        QCOMPARE(comparison["latency_change"].toDouble(), 0.1);
        QCOMPARE(fields(comparison["rows"], "verdict"),
                 "failed regression regression missing missing new");
        QCOMPARE(fields(comparison["rows"], "head"), "null 0.011 0.022 null null 0");
        VERIFY_CONTAINS(sandbox.run({"compare", "base.csv", "head.csv"}).out,
                        "2 of 6 series compared: 1 new, 2 missing, 1 failed.");
    }

    void quietIsOnlyForACleanComparison()
    {
        const Sandbox sandbox;
        compareCsvs(sandbox, "a,,100,ms\n", "a,,100.4,ms\n");
        QCOMPARE(outputOf(sandbox,
                          {"compare", "base.csv", "head.csv", "--markdown", "--quiet-if-clean"}),
                 "");
        compareCsvs(sandbox, "a,,100,ms\n", "b,,100,ms\n");
        const Outcome outcome = sandbox.run({"compare", "base.csv", "head.csv", "--markdown",
                                             "--quiet-if-clean", "--fail-on", "missing"});
        VERIFY_CONTAINS(outcome.out, "Nothing was compared");
        QCOMPARE(outcome.exitCode, 1);
    }

    void theBandComesFromTheHistory()
    {
        Sandbox sandbox;
        std::string csv = "commit,branch,benchmark,value,unit\n";
        for (int i = 0; i < 20; ++i)
            csv += fmt::format("c{0},main,quiet,{1},ms\nc{0},main,loud,{2},ms\n", i,
                               100 + 0.2 * (i % 3), 100 + 9 * (i % 3));
        sandbox.importCsv(csv + "p,topic,quiet,110,ms\np,topic,loud,122,ms\n");
        const QJsonObject comparison = firstComparison(sandbox, {"topic"});
        QCOMPARE(fields(comparison["rows"], "benchmark"), "quiet loud");
        QCOMPARE(fields(comparison["rows"], "verdict"), "regression inconclusive");
        QCOMPARE(fields(comparison["rows"], "band_source"), "history history");
    }

    void theMainCommandsHaveHelpAndRefuseBadUsage()
    {
        const Sandbox sandbox;
        for (const char *command :
             {"open", "demo", "import", "series", "export", "findings", "compare", "accept"}) {
            const Outcome help = sandbox.run({command, "--help"});
            QCOMPARE(help.exitCode, 0);
            VERIFY_CONTAINS(help.out, fmt::format("Example:\n  benchtrail {}", command));
            VERIFY_CONTAINS(help.out, "--config");
            QCOMPARE(sandbox.run({command, "--no-such-flag"}).exitCode, 2);
        }
        VERIFY_CONTAINS(sandbox.run({"series"}).err, "benchtrail import");
        VERIFY_CONTAINS(sandbox.run({"compare", "a.json", "b.json"}).err,
                        "a.json: there is no such file");
    }

    void aHugeImprovementIsCalledSuspicious()
    {
        const Sandbox sandbox;
        QCOMPARE(fields(compareCsvs(sandbox, "a,dispatches,54,\nb,dispatches,54,\n",
                                    "a,dispatches,2,\nb,dispatches,50,\n")["rows"],
                        "suspicious"),
                 "true false");
        VERIFY_CONTAINS(sandbox.run({"compare", "base.csv", "head.csv", "--markdown"}).out,
                        "1 more model is better too. The gain of `a` is suspicious");
    }

    void aRowWithNoMetricIsMatchedEvenWhenItsUnitChanges()
    {
        const Sandbox sandbox;
        QCOMPARE(fields(compareCsvs(sandbox, "a,,10,ms\nb,,10,GB/s\n",
                                    "a,,10,MB\nb,,,,failed\n")["rows"],
                        "verdict"),
                 "failed not_comparable");
    }

    void nanosecondsAreNotRounded()
    {
        const Sandbox sandbox;
        compareCsvs(sandbox, "a,,1.8,ns\n", "a,,2.2,ns\na,,,ns,failed\n");
        const std::string text = sandbox.run({"compare", "base.csv", "head.csv"}).out;
        VERIFY_CONTAINS(text, "Latency +22.2%");
        VERIFY_CONTAINS(text, "1 of 2 attempts failed");
    }

    void aLuckyBaselineAndRoundingAreNoEvidence()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        for (int i = 0; i < 12; ++i)
            csv += fmt::format(
                "c{0},flips,{1},TFLOP/s\nc{0},steady,{2},TFLOP/s\nc{0},slower,{3},TFLOP/s\n", i,
                i == 3 ? 1.6 : 1.5, i == 11 ? 0.7 : 0.8, i == 11 ? 0.72 : 0.8);
        sandbox.importCsv(csv
                          + "c8,lucky,4455,ops/s\nc9,lucky,5259,ops/s\nc10,lucky,9129,ops/"
                            "s\nc11,lucky,4485,ops/s\n");
        const QJsonObject comparison = firstComparison(sandbox, {"c11"});
        QCOMPARE(fields(comparison["rows"], "benchmark"), "slower lucky steady flips");
        QCOMPARE(fields(comparison["rows"], "verdict"),
                 "regression inconclusive inconclusive unchanged");
    }

    void undoingARecentImprovementIsARegression()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        for (int i = 0; i < 25; ++i)
            csv += fmt::format("c{},a,{},ms\n", i, (i < 20 || i == 24 ? 100 : 80) + 0.13 * (i % 4));
        sandbox.importCsv(csv);
        QCOMPARE(fields(firstComparison(sandbox, {"c24"})["rows"], "verdict"), "regression");
    }

    void neitherAnOutlierNorARevertExcusesARegression()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        for (int i = 0; i < 25; ++i)
            csv += fmt::format("c{0},outlier,{1},ms\nc{0},relanded,{2},ms\n", i,
                               (i == 20   ? 300
                                : i == 24 ? 200
                                          : 100)
                                   + 0.13 * (i % 4),
                               (i >= 16 && i != 23 ? 120 : 100) + 0.13 * (i % 4));
        sandbox.importCsv(csv);
        QCOMPARE(fields(firstComparison(sandbox, {"c24"})["rows"], "verdict"),
                 "regression regression");
    }

    void whatIsMissingDoesNotFloodTheComment()
    {
        const Sandbox sandbox;
        compareCsvs(sandbox, "a,,1,s,\nb,,1,s,\nc,,1,s,\nd,,1,s,\ne,,1,s,\nf,,1,s,\n", "f,,2,s,\n");
        VERIFY_CONTAINS(sandbox.run({"compare", "base.csv", "head.csv", "--markdown"}).out,
                        "<summary>2 more models missing");
    }

    void hundredsOfUnchangedSeriesAreSilent()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        for (unsigned series = 0; series < 300; ++series) {
            const std::vector<double> values =
                noisySeries({{41, 100}}, 0.005 * (1 + series % 6), series);
            const std::vector<double> coin = noisySeries({{41, 1}}, 1, series + 1000);
            // Every third series also jumps by 30% at random commits.
            for (std::size_t i = 0; i < values.size(); ++i)
                csv += fmt::format("c{},s{},{},ms\n", i, series,
                                   values[i] * (series % 3 == 0 && coin[i] > 2.3 ? 1.3 : 1));
        }
        sandbox.importCsv(csv);
        QCOMPARE(outputOf(sandbox, {"compare", "c40", "--quiet-if-clean", "--top", "3"}), "");
    }
};

REGISTER_TEST(CompareTest);
#include "CompareTest.moc"
