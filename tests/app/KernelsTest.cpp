#include "model/base/Text.h"
#include "model/store/sql/Database.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Sandbox.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

const char *const bothChanges =
    "`product` lost its matrix instructions. `tally<64>` now uses 272 B of scratch.";

Outcome measure(const Sandbox &sandbox, int commit, double milliseconds, const std::string &kernels)
{
    const std::string file = fmt::format("{}.json", commit);
    sandbox.write(file, benchmarkJson({{"gemm", milliseconds}, {"other", 1}}));
    std::vector<std::string> arguments = {"import",    file,
                                          "--commit",  fmt::format("c{}", commit),
                                          "--date",    fmt::format("2026-01-{:02}", commit),
                                          "--machine", "mi300"};
    if (!kernels.empty())
        arguments.insert(arguments.end(), {"--kernels", kernels});
    return sandbox.run(arguments);
}

/// Imports ten commits with the good binary, and then ten slower ones with `binary`.
void measureStep(const Sandbox &sandbox, const std::string &binary)
{
    for (int commit = 1; commit <= 20; ++commit)
        QCOMPARE(measure(sandbox, commit, commit <= 10 ? 10 : 15,
                         "gemm=" + (commit <= 10 ? goodBinary() : binary))
                     .exitCode,
                 0);
}

int rowsIn(const char *table)
{
    return Database(".benchtrail/results.db", IfMissing::Fail)
        .value<int>(fmt::format("SELECT count(*) FROM {}", table))
        .value();
}

std::string statistics(const std::map<std::string, std::pair<int, int>> &callsAndNanoseconds)
{
    std::string csv = "Name,Calls,TotalDurationNs,AverageNs,Percentage\n";
    for (const auto &[name, figures] : callsAndNanoseconds)
        csv += fmt::format("{},{},{},{},1\n", name, figures.first, figures.first * figures.second,
                           figures.second);
    return csv;
}

} // namespace

class KernelsTest : public QObject
{
    Q_OBJECT

private slots:
    void anIncidentSaysWhyWhereverItIsRead()
    {
        const Sandbox sandbox;
        measureStep(sandbox, worseBinary());
        for (const std::vector<std::string> &command :
             std::vector<std::vector<std::string>>{{"findings"},
                                                   {"triage", "--json"},
                                                   {"triage", "report", "c11"},
                                                   {"triage", "minutes"},
                                                   {"compare", "c11"},
                                                   {"compare", "c10", "c12", "--markdown"}})
            VERIFY_CONTAINS(sandbox.run(command).out, bothChanges);
        const QJsonObject explained = sandbox.json({"explain", "c11"});
        QCOMPARE(explained["kernels"], sandbox.json({"explain", "c10", "c11"}).value("kernels"));
        QCOMPARE(explained["kernels"][0]["reasons"][0], "matrix_lost");
        QCOMPARE(explained["kernels"][1]["head"]["scratch"], 272);
        QCOMPARE(
            fields(sandbox.json({"kernels", "c3", "--follow", "tally"}).value("steps"), "commit"),
            "c1 c11");

        QCOMPARE(fields(sandbox.json({"series"}).value("series"), "benchmark"), "gemm other");
        QCOMPARE(rowsIn("kernel_sets"), 2);
        QCOMPARE(rowsIn("kernels"), 4);
    }

    void unchangedKernelsPointElsewhere()
    {
        const Sandbox sandbox;
        measureStep(sandbox, goodBinary());
        VERIFY_CONTAINS(sandbox.run({"compare", "c11", "--markdown"}).out,
                        "**Why:** Nothing changed in the kernels");
        QVERIFY(!contains(sandbox.run({"compare", "c12", "--markdown"}).out, "Why"));
    }

    void theGateNeedsNoGpuAndNoResults()
    {
        const Sandbox sandbox;
        const auto gate = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), {"compare", "--fail-on", "kernels"});
            return sandbox.run(arguments).exitCode;
        };
        QCOMPARE(gate({goodBinary(), worseBinary()}), 1);
        QCOMPARE(gate({worseBinary(), goodBinary()}), 0);
        QCOMPARE(gate({goodBinary(), samplePath("cubin")}), 2);
        sandbox.json({"import", goodBinary(), "--commit", "c1", "--date", "2026-01-01",
                      "--benchmark", "lib"});
        QCOMPARE(gate({worseBinary(), "--commit", "c2", "--benchmark", "lib"}), 1);
        QCOMPARE(gate({goodBinary(), "--commit", "c2", "--benchmark", "lib"}), 0);
    }

    void aGateThatSawNothingSaysSo()
    {
        const Sandbox sandbox;
        measure(sandbox, 1, 10, "");
        sandbox.write("head.json", benchmarkJson({{"gemm", 10}, {"other", 1}}));
        const auto gate = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {"head.json", "--commit", "c2", "--machine", "mi300",
                                               "--quiet-if-clean", "--fail-on", "kernels"});
            return sandbox.run(arguments);
        };
        QCOMPARE(gate({"compare"}).exitCode, 2);
        QCOMPARE(gate({"compare", "--kernels", worseBinary(), "1.json"}).exitCode, 2);
        QCOMPARE(
            gate({"compare", "--kernels", worseBinary(), "--base-kernels", goodBinary(), "1.json"})
                .exitCode,
            1);
        const Outcome first = gate({"compare", "--kernels", worseBinary()});
        QCOMPARE(first.exitCode, 0);
        VERIFY_CONTAINS(first.err, "had nothing to check");

        measure(sandbox, 1, 10, goodBinary()); // adds kernels to a run that is already stored
        const Outcome second = gate({"compare", "--kernels", worseBinary()});
        QCOMPARE(second.exitCode, 1);
        VERIFY_CONTAINS(second.out, bothChanges);
        QCOMPARE(gate({"compare", "--kernels", goodBinary()}).out, "");
    }

    void theGateNamesWhatItLeftUnchecked()
    {
        const Sandbox sandbox;
        sandbox.write("r.json", benchmarkJson({{"a", 1}, {"b", 1}}));
        const Outcome partly = sandbox.run(
            {"compare", "r.json", "r.json", "--base-kernels", "a=" + goodBinary(), "--kernels",
             "a=" + goodBinary(), "--kernels", "b=" + worseBinary(), "--fail-on", "kernels"});
        VERIFY_CONTAINS(partly.err, "checked only a part");
        VERIFY_CONTAINS(partly.err, "b for gfx942");
        sandbox.write("p.csv", statistics({{"k", {1, 100}}}));
        QCOMPARE(sandbox.run({"compare", "p.csv", "p.csv", "--fail-on", "kernels"}).exitCode, 2);
        QCOMPARE(sandbox
                     .run({"compare", "p.csv", "p.csv", "--kernels", worseBinary(), "--fail-on",
                           "kernels"})
                     .exitCode,
                 2);
    }

    void aCalledFunctionCountsForItsCaller()
    {
        const Sandbox sandbox;
        const std::string one = sourceFolder() / "tests/kernels/callee1.hsaco";
        const std::string other = sourceFolder() / "tests/kernels/callee2.hsaco";
        VERIFY_CONTAINS(sandbox.run({"explain", one, other}).out, "the bytes of 1 kernel differ");
        const QJsonObject caller =
            sandbox.json({"kernels", one})["kernels"].toArray()[0].toObject();
        QVERIFY(caller.contains("registers"));
        QVERIFY(!caller["matrix_instructions"].isDouble());
    }

    void binariesOfTwoSuitesStayApart()
    {
        const Sandbox sandbox;
        sandbox.write("one.json", benchmarkJson({{"a", 1}, {"b", 1}}));
        sandbox.write("two.json", benchmarkJson({{"c", 1}, {"d", 1}}));
        sandbox.json({"import", "one.json", "--commit", "c1", "--kernels", goodBinary()});
        sandbox.json({"import", "two.json", "--commit", "c1", "--kernels", worseBinary()});
        const auto gate = [&](const char *suite) {
            return sandbox
                .run({"compare", "c1", suite, "--kernels", worseBinary(), "--fail-on", "kernels"})
                .exitCode;
        };
        QCOMPARE(gate("one.json"), 1);
        QCOMPARE(gate("two.json"), 0);
    }

    void aTotalThatMovedIsNeverBlamedOnTheHost()
    {
        const Sandbox sandbox;
        std::map<std::string, std::pair<int, int>> before;
        std::map<std::string, std::pair<int, int>> after;
        for (int i = 0; i < 100; ++i) {
            before[fmt::format("k{}", i)] = {1, 1000};
            after[fmt::format("k{}", i)] = {1, 1500};
        }
        sandbox.write("before.csv", statistics(before) + "Total,100,100000,1000,100\n");
        sandbox.write("after.csv", statistics(after));
        VERIFY_CONTAINS(sandbox.run({"explain", "before.csv", "after.csv"}).out, "rose by 50.0%");
        VERIFY_CONTAINS(sandbox.run({"explain", "before.csv", "after.csv"}).out,
                        "spread over 100 kernels");
    }

    void kernelsThatCannotBePlacedAreRefused()
    {
        const Sandbox sandbox;
        sandbox.write("cut.hsaco", readFile(goodBinary()).substr(0, 3000));
        VERIFY_CONTAINS(measure(sandbox, 1, 10, "cut.hsaco").err, "cut.hsaco: at byte 3000");
        QVERIFY(!std::filesystem::exists(".benchtrail"));
        const Outcome misnamed = measure(sandbox, 1, 10, "gem=" + goodBinary());
        QCOMPARE(misnamed.exitCode, 2);
        VERIFY_CONTAINS(misnamed.err, "the benchmark gem,");
        sandbox.write("two.csv", "commit,benchmark,value\nc2,gemm,1\nc3,gemm,2\n");
        VERIFY_CONTAINS(sandbox.run({"import", "two.csv", "--kernels", goodBinary()}).err,
                        "several commits");
        QCOMPARE(rowsIn("run_kernels"), 0);
        VERIFY_CONTAINS(sandbox.run({"explain", goodBinary(), samplePath("pytorch-trace")}).err,
                        "two of one kind");
    }

    void kernelsStayAndGoWithTheirRun()
    {
        const Sandbox sandbox;
        const auto scratch = [&] {
            return fields(sandbox.json({"kernels", "c1"}).value("kernels"), "scratch");
        };
        measure(sandbox, 1, 10, goodBinary());
        measure(sandbox, 1, 10, worseBinary());
        QCOMPARE(scratch(), "0 272");
        VERIFY_CONTAINS(measure(sandbox, 1, 10.25, "").err, "replace the earlier ones");
        QCOMPARE(scratch(), "0 272");
        sandbox.json({"forget", "--commit", "c1", "--yes"});
        QCOMPARE(rowsIn("run_kernels"), 0);
        QCOMPARE(rowsIn("kernel_sets"), 0);
        QCOMPARE(rowsIn("kernels"), 0);
    }

    void forgettingKeepsTheKernelsOfOtherRuns()
    {
        const Sandbox sandbox;
        measure(sandbox, 1, 10, goodBinary());
        measure(sandbox, 2, 10, worseBinary());
        measure(sandbox, 3, 10, worseBinary());
        sandbox.json({"forget", "--commit", "c1", "--yes"});
        sandbox.json({"forget", "--commit", "c2", "--yes"});
        QCOMPARE(rowsIn("kernel_sets"), 1);
        QCOMPARE(rowsIn("kernels"), 2);
        QCOMPARE(fields(sandbox.json({"kernels", "c3"}).value("kernels"), "scratch"), "0 272");
    }

    void theTeamGetsKernelsThatCameAfterTheirRun()
    {
        const Sandbox sandbox;
        runGit({"init", "--quiet", "--bare", "team.git"});
        const auto publish = [&] {
            return sandbox.json({"publish", "team.git", "--ref", "results"})
                .value("runs_published");
        };
        measure(sandbox, 1, 10, "");
        QCOMPARE(publish(), 1);
        measure(sandbox, 1, 10, goodBinary());
        QCOMPARE(publish(), 1);
        measure(sandbox, 1, 10, worseBinary());
        sandbox.json({"sync"}); // must not restore the good binary's kernels
        QCOMPARE(publish(), 1);
        QCOMPARE(publish(), 0);

        QCOMPARE(sandbox.json({"import", "team.git", "--ref", "results", "--db", "other.db"})
                     .value("runs_added"),
                 1);
        const QJsonObject theirs = sandbox.json({"kernels", "c1", "--db", "other.db"});
        QCOMPARE(theirs, sandbox.json({"kernels", "c1"}));
        QCOMPARE(fields(theirs["kernels"], "scratch"), "0 272");
        QCOMPARE(sandbox.json({"publish", "team.git", "--ref", "results", "--db", "other.db"})
                     .value("runs_published"),
                 0);
    }

    void profilesCompareByTotalTime()
    {
        const Sandbox sandbox;
        sandbox.write(
            "a.csv", statistics({{"gemm", {100, 9900}}, {"fill", {10, 500}}, {"copy", {10, 500}}}));
        sandbox.write(
            "b.csv", statistics({{"gemm", {100, 9100}}, {"fill", {10, 900}}, {"copy", {10, 800}}}));
        const Outcome faster =
            sandbox.run({"compare", "a.csv", "b.csv", "--fail-on", "regression"});
        QVERIFY2(faster.out.starts_with("Total kernel time ▼ -7.3%"), faster.out.c_str());
        QVERIFY(!contains(faster.out, "geometric"));
        QCOMPARE(faster.exitCode, 0);
        for (const char *name : {"a", "b"})
            sandbox.json(
                {"import", fmt::format("{}.csv", name), "--commit", name, "--benchmark", "app"});
        const QJsonValue stored = sandbox.json({"compare", "b", "a"}).value("comparisons")[0];
        QCOMPARE(stored["latency_change"].toDouble(), 1e6 / 927'000 - 1);
        QCOMPARE(stored["rows"][0]["benchmark"], "app/gemm");

        // The costly kernel has a new name, so no row regresses. The total must trip the gate.
        sandbox.write(
            "c.csv",
            statistics({{"gemm2", {100, 12'000}}, {"fill", {10, 500}}, {"copy", {10, 500}}}));
        QCOMPARE(sandbox.run({"compare", "a.csv", "c.csv", "--fail-on", "regression"}).exitCode, 1);
    }

    void namesStayTextInTheComment()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", statistics({{"@team `x` <b>", {1, 100}}, {"k", {1, 100}}}));
        sandbox.write("b.csv", statistics({{"@team `x` <b>", {1, 900}}, {"k", {1, 100}}}));
        VERIFY_CONTAINS(sandbox.run({"compare", "a.csv", "b.csv", "--markdown"}).out,
                        " ``@team `x` <b>`` takes 800");
    }
};

REGISTER_TEST(KernelsTest);
#include "KernelsTest.moc"
