#include "model/base/Text.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <algorithm>
#include <random>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

struct Compared
{
    Outcome outcome;
    QJsonValue rows;

    std::string all(const char *field) const { return fields(rows, field); }

    /// Returns the rows that have this verdict, as a sorted list of "benchmark:metric".
    std::string with(const char *verdict) const
    {
        std::vector<std::string> names;
        for (const QJsonValue row : rows.toArray()) {
            if (row["verdict"] == verdict)
                names.push_back(
                    (row["benchmark"].toString() + ":" + row["metric"].toString()).toStdString());
        }
        std::ranges::sort(names);
        return joined(names, " ");
    }
};

/// Writes the two texts to base.txt and head.txt, and compares them with `--fail-on gate`.
Compared compare(const Sandbox &sandbox, const std::string &base, const std::string &head,
                 const char *gate = "regression")
{
    sandbox.write("base.txt", base);
    sandbox.write("head.txt", head);
    Outcome outcome = sandbox.run({"compare", "base.txt", "head.txt", "--json", "--fail-on", gate});
    const QJsonValue rows = outcome.json()["comparisons"].toArray()[0].toObject()["rows"];
    return {std::move(outcome), rows};
}

std::string csv(const std::string &rows)
{
    return "benchmark,value,unit,metric,status\n" + rows;
}

std::string hyperfine(const std::string &members)
{
    return fmt::format(R"({{"results": [{{"command": "a", "mean": 1, {}}}]}})", members);
}

std::string asv(const char *parameter, double time, const char *version)
{
    return fmt::format(
        R"({{"commit_hash": "abc1234", "params": {{}}, "result_columns": ["result", "params", "version"], "results": {{"b.time_a": [[{}], [["{}"]], "{}"]}}}})",
        time, parameter, version);
}

std::string repeated(const std::string &rows, int count)
{
    return QString::fromStdString(rows).repeated(count).toStdString();
}

} // namespace

/// Inputs that could make `compare --fail-on` pass or fail for the wrong reason.
class GateTest : public QObject
{
    Q_OBJECT

private slots:
    void theGateDoesNotPassWhenNothingCouldBeJudged()
    {
        const Sandbox sandbox;
        const Outcome outcome =
            compare(sandbox, "benchmark,value\na,10\n", "benchmark,value\na,20\n").outcome;
        QCOMPARE(outcome.exitCode, 2);
        VERIFY_CONTAINS(outcome.err, "[[rules]] with metric = \"value\" and better");
        QCOMPARE(sandbox.run({"compare", "base.txt", "head.txt"}).exitCode, 0);
        QCOMPARE(
            compare(sandbox, csv("a,10,,\nb,10,ms,\n"), csv("a,20,,\nb,10,ms,\n")).outcome.exitCode,
            0);
        QCOMPARE(
            compare(sandbox, csv("a,10,,\nb,10,ms,\n"), csv("a,10,,\nb,20,ms,\n")).outcome.exitCode,
            1);
        QCOMPARE(compare(sandbox, csv("a,10,ms,\n"), csv("a,10,GB/s,\n")).outcome.exitCode, 2);
    }

    void aCrashedRunIsNoImprovement()
    {
        const Sandbox sandbox;
        const std::string base = csv("a,10,ms,\nb,5,GB/s,\nc,4,count,spills\n");
        const Compared crashed =
            compare(sandbox, base, csv("a,0,ms,\nb,0,GB/s,\nc,0,count,spills\n"));
        QCOMPARE(crashed.with("failed"), "a:latency b:bandwidth");
        QCOMPARE(crashed.with("improvement"), "c:spills");
        QCOMPARE(crashed.outcome.exitCode, 1);
        QCOMPARE(
            compare(sandbox, base, csv("a,0,ms,\nb,5,GB/s,\nc,4,count,spills\n")).with("failed"),
            "a:latency");
    }

    void aRateThatFellToZeroFromFarAboveHasFailed()
    {
        const Sandbox sandbox;
        const Compared compared = compare(sandbox, "name,tflops\na,23.10\nb,0.01\nc,5.00\n",
                                          "name,tflops\na,0.00\nb,0.00\nc,5.00\n");
        QCOMPARE(compared.all("verdict"), "failed not_comparable unchanged");
    }

    void oneStepOfCoarseRoundingIsNoRegression()
    {
        const Sandbox sandbox;
        QCOMPARE(compare(sandbox, "name,time_ms\na,0.0\nb,0.1\nc,1.5\n",
                         "name,time_ms\na,0.1\nb,0.2\nc,3.0\n")
                     .with("regression"),
                 "c:latency");
        QCOMPARE(compare(sandbox, "name,time_ms\na,1\nb,2\n", "name,time_ms\na,2\nb,2\n")
                     .with("regression"),
                 "a:latency");
    }

    void ordinaryUnitsHaveADirection()
    {
        const Sandbox sandbox;
        const Compared compared = compare(
            sandbox, csv("a,10,ms/frame,\nb,10,us/token,\nc,10,s/image,\nd,2,kHz,\ne,60,fps,\n"),
            csv("a,20000,us/frame,\nb,20,us/token,\nc,20,s/image,\nd,1000,Hz,\ne,30,fps,\n"));
        QCOMPARE(compared.with("regression"),
                 "a:latency b:latency c:latency d:throughput e:throughput");
    }

    void skippedOnBothSidesIsNotMissing()
    {
        const Sandbox sandbox;
        const std::string skipped = csv("a,1,ms,\nb,,ms,,skipped\n");
        QCOMPARE(compare(sandbox, skipped, skipped, "missing").outcome.exitCode, 0);
        VERIFY_CONTAINS(sandbox.run({"compare", "base.txt", "head.txt", "--markdown"}).out,
                        "skipped on both sides");
        QCOMPARE(compare(sandbox, csv("a,1,ms,\nb,1,ms,\n"), skipped, "missing").outcome.exitCode,
                 1);
    }

    void conditionsThatDifferAreNamed()
    {
        const Sandbox sandbox;
        sandbox.write(
            "base.json",
            benchmarkJson(
                {{"a", 10}},
                R"("library_build_type": "release", "cpu_scaling_enabled": false, "gpu": "Card A")"));
        sandbox.write(
            "head.json",
            benchmarkJson(
                {{"a", 20}},
                R"("library_build_type": "debug", "cpu_scaling_enabled": true, "gpu": "Card B")"));
        sandbox.json({"import", "base.json", "--commit", "c1"});
        sandbox.json({"import", "head.json", "--commit", "c2"});
        for (const std::vector<std::string> &command : std::vector<std::vector<std::string>>{
                 {"compare", "base.json", "head.json"}, {"compare", "c1", "c2", "--markdown"}}) {
            const std::string out = sandbox.run(command).out;
            for (const char *part : {"baseline `release`, head `debug`", "cpu_scaling_enabled",
                                     "baseline `Card A`, head `Card B`"})
                VERIFY_CONTAINS(out, part);
        }
        QVERIFY(!contains(outputOf(sandbox, {"compare", "c1", "base.json"}), "differ"));
    }

    void runsThatWereMadeDifferentlyNeverPool()
    {
        const Sandbox sandbox;
        sandbox.write("out/clean.json", benchmarkJson({{"a", 10}}, R"("cpu": "A")"));
        sandbox.write("out/dirty.json", benchmarkJson({{"a", 30}}, R"("cpu": "A", "dirty": true)"));
        sandbox.json({"import", "out", "--commit", "c1"});
        QCOMPARE(sandbox.exported("value"), "0.01");
        QCOMPARE(fields(comparedRows(sandbox, {"c1", "out"}), "head"), "0.01");
        VERIFY_CONTAINS(sandbox.run({"compare", "c1", "out/dirty.json"}).out,
                        "uncommitted changes");
        sandbox.write("other.json", benchmarkJson({{"a", 50}}, R"("cpu": "B")"));
        sandbox.json({"import", "other.json", "--commit", "c1"});
        QCOMPARE(sandbox.exported("value") + " " + sandbox.exported("samples"), "0.05 1");
    }

    void theSameBinaryIsNotSlower()
    {
        const Sandbox sandbox;
        const auto lnt = [](const char *hash, double run, double compile) {
            return fmt::format(
                R"({{"machine": {{"name": "m"}}, "run": {{}}, "tests": [{{"name": "a", "hash": "{}", "execution_time": {}, "compile_time": {}}}]}})",
                hash, run, compile);
        };
        QCOMPARE(compare(sandbox, lnt("aa", 10, 1), lnt("aa", 12, 2)).with("regression"),
                 "a:compile_time");
        QCOMPARE(compare(sandbox, lnt("aa", 10, 1), lnt("bb", 12, 1)).with("regression"),
                 "a:latency");
    }

    void aRewrittenBenchmarkIsNotComparable()
    {
        const Sandbox sandbox;
        QCOMPARE(compare(sandbox, asv("1", 1, "aa"), asv("1", 2, "bb")).all("verdict"),
                 "not_comparable");
    }

    void anAddressIsNoPartOfAName()
    {
        const Sandbox sandbox;
        const Compared compared = compare(sandbox, asv("<function scale at 0x7f0d10>", 0.31, "aa"),
                                          asv("<function scale at 0x7fd920>", 0.62, "aa"));
        QCOMPARE(compared.all("benchmark") + " " + compared.all("change"),
                 "b.time_a(<function scale>) 1");
    }

    void rowsWithNoHistoryAreJudgedByTheirScatter()
    {
        const Sandbox sandbox;
        std::mt19937 dice(1);
        const auto table = [&](double scatter, const std::function<double(int)> &factor) {
            std::lognormal_distribution<double> noise(0, scatter);
            std::string rows;
            for (int row = 0; row < 300; ++row)
                rows += fmt::format("b{},{},ms,\n", row, (row + 10) * noise(dice) * factor(row));
            return csv(rows);
        };
        const auto regressions = [&](double scatter, const std::function<double(int)> &factor) {
            const std::string base = table(scatter, [](int) { return 1; });
            return compare(sandbox, base, table(scatter, factor)).with("regression");
        };
        for (int round = 0; round < 5; ++round) {
            const std::string found = regressions(0.05, [](int row) { return row == 7 ? 2 : 1; });
            VERIFY_CONTAINS(found, "b7:");
            QVERIFY2(split(found, ' ').size() <= 2, found.c_str());
        }
        QCOMPARE(split(regressions(0.005, [](int) { return 1.1; }), ' ').size(), 300U);
        QCOMPARE(
            split(regressions(0.005, [](int row) { return row % 4 == 0 ? 1.1 : 1; }), ' ').size(),
            75U);
        QCOMPARE(split(regressions(0.005, [](int row) { return 1.1 + row / 300.0; }), ' ').size(),
                 300U);
    }

    void aRunningPeakIsBlamedOnTheCommandThatSetIt()
    {
        const Sandbox sandbox;
        const auto peaks = [](int first, int second) {
            return fmt::format(
                R"({{"results": [{{"command": "a", "mean": 1, "times": [1], "memory_usage_byte": [{}]}}, {{"command": "b", "mean": 1, "times": [1], "memory_usage_byte": [{}]}}]}})",
                first, second);
        };
        QCOMPARE(compare(sandbox, peaks(100, 200), peaks(400, 400)).with("regression"),
                 "a:peak_memory");
        QCOMPARE(compare(sandbox, peaks(100, 200), peaks(400, 400), "missing").outcome.exitCode, 0);
        QCOMPARE(compare(sandbox, peaks(100, 100), peaks(100, 400)).with("regression"),
                 "b:peak_memory");
    }

    void aMetricsKindGoesByWholeWordsOfItsName()
    {
        const Sandbox sandbox;
        const auto table = [](int value) {
            return csv(fmt::format(
                "a,{0},count,fused_dispatches\na,{0},B,default_binary_size\na,{0},B,memory_used\n",
                value));
        };
        QCOMPARE(compare(sandbox, table(1000), table(1030)).with("regression"),
                 "a:default_binary_size a:fused_dispatches");
    }

    void aRunnersVirtualCpusDoNotMakeItACpu()
    {
        const Sandbox sandbox;
        sandbox.write(
            "benchtrail.goldens.toml",
            "a.latency.cpu = { value = '100 ms' }\na.latency.mi300 = { value = '10 ms' }\n");
        sandbox.write("head.csv", csv("a,50,ms,\n"));
        QCOMPARE(fields(comparedRows(sandbox, {"head.csv", "--machine", "mi300x-32vcpu",
                                               "--against", "golden"}),
                        "base"),
                 "0.01");
    }

    void theOrderOfFilesDecidesNoDirection()
    {
        const Sandbox sandbox;
        const auto stating = [](const char *better, int value) {
            return fmt::format("benchmark,value,better\na,{},{}\n", value, better);
        };
        for (const auto &[first, second] :
             {std::pair("lower", "higher"), std::pair("higher", "lower")}) {
            const Compared compared = compare(sandbox, stating(first, 10), stating(second, 20));
            QCOMPARE(compared.all("verdict"), "regression");
            VERIFY_CONTAINS(compared.outcome.err, "direction");
            sandbox.json({"import", "base.txt", "--commit", "c1", "--db", first});
            VERIFY_CONTAINS(
                sandbox.run({"import", "head.txt", "--commit", "c2", "--db", first}).err,
                "direction");
            QCOMPARE(fields(sandbox.json({"series", "--db", first})["series"], "better"), "lower");
        }
    }

    void theFewRunsThatSurviveAreNoSpeedUp()
    {
        const Sandbox sandbox;
        const std::string base = hyperfine(R"("times": [2, 2, 2, 2, 2, 2, 2, 2, 2, 2])");
        const std::string times = R"("times": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "exit_codes": )";
        QCOMPARE(compare(sandbox, base, hyperfine(times + "[1, 1, 1, 1, 1, 1, 1, 1, 1, 0]"))
                     .all("verdict"),
                 "failed");
        QCOMPARE(firstLine(sandbox.run({"compare", "base.txt", "head.txt"}).out),
                 "Nothing was compared, 1 failed");
        const Compared retried =
            compare(sandbox, base, hyperfine(times + "[1, 0, 0, 0, 0, 0, 0, 0, 0, 0]"));
        QCOMPARE(retried.all("verdict") + ": " + retried.all("note"),
                 "improvement: 1 of 10 attempts failed");
    }

    void anotherCountOfRepetitionsIsTheSameBenchmark()
    {
        const Sandbox sandbox;
        const Compared compared =
            compare(sandbox, csv("BM_scan/repeats:3,10,ms,\nBM_scan/threads:2,10,ms,\n"),
                    csv("BM_scan/repeats:10,20,ms,\nBM_scan/threads:4,20,ms,\n"));
        QCOMPARE(compared.all("verdict"), "regression missing new");
        VERIFY_CONTAINS(compared.all("note"), R"("BM_scan/repeats:3" = "BM_scan/repeats:10")");
    }

    void aSlowPathBehindTheMedianIsNoted()
    {
        const Sandbox sandbox;
        const std::string even = csv(repeated("a,10,ms,\n", 30));
        const std::string uneven = csv(repeated("a,10,ms,\na,10,ms,\na,50,ms,\n", 10));
        QCOMPARE(compare(sandbox, even, uneven).all("note"), "the spread of its repetitions grew");
        QCOMPARE(compare(sandbox, uneven, uneven).all("note"), "null");
    }
};

REGISTER_TEST(GateTest);
#include "GateTest.moc"
