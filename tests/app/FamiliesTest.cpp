#include "model/base/Text.h"
#include "model/results/NameFilter.h"
#include "model/triage/FamilyPart.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Imports the family `gemm` at the commits c1 and c2. On mi300, `impl=ours` takes N ms, except
/// that it doubles at N=1024 in c2, and `impl=vendor` takes 2N ms. On mi250 everything takes three
/// times as long.
void importFamily(Sandbox &sandbox)
{
    std::string csv = "commit,date,machine,benchmark,value,unit\n";
    for (const int commit : {1, 2}) {
        for (const int size : {1024, 16, 128}) {
            for (const auto &[machine, slowness] : {std::pair("mi250", 3), std::pair("mi300", 1)}) {
                const std::string start =
                    fmt::format("c{0},2026-01-0{0},{1},gemm/N={2}/impl=", commit, machine, size);
                csv +=
                    fmt::format("{0}ours,{1},ms\n{0}vendor,{2},ms\n", start,
                                slowness * size * (size == 1024 ? commit : 1), slowness * size * 2);
            }
        }
    }
    sandbox.importCsv(csv);
}

/// Splits a family into the members that `isHit` chooses by size and type and the rest, and returns
/// how partOfFamily() describes the chosen ones.
std::string partOf(const std::function<bool(int, std::string_view)> &isHit)
{
    std::vector<Family> hit;
    std::vector<Family> spared;
    for (const char *type : {"bf16", "f16", "f32"}) {
        for (int size = 512; size <= 16384; size *= 2)
            (isHit(size, type) ? hit : spared)
                .push_back(familyInName(fmt::format("gemm/dtype={0}/N={1}/M={1}", type, size)));
    }
    return partOfFamily(hit, spared);
}

} // namespace

/// Families of benchmarks that differ in their parameters: `sweep`, `compare --across` and filters.
class FamiliesTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepHasACurveForEachRevisionMachineAndOtherParameter()
    {
        Sandbox sandbox;
        importFamily(sandbox);
        const QJsonArray curves =
            sandbox.json({"sweep", "gemm", "c1", "c2", "--x", "N"})["curves"].toArray();
        QCOMPARE(fields(curves, "machine"), "mi250 mi250 mi250 mi250 mi300 mi300 mi300 mi300");
        QCOMPARE(fields(curves, "commit"), "c1 c2 c1 c2 c1 c2 c1 c2");
        QCOMPARE(fields(curves[5]["points"], "x"), "16 128 1024");
        QCOMPARE(fields(curves[5]["points"], "value"), "0.016 0.128 2.048");
        QCOMPARE(fields(curves[5]["points"], "ratio"), "1 1 2");
        const QJsonObject byImplementation =
            sandbox.json({"sweep", "gemm/*", "c2", "--x", "n", "--machine", "mi300"});
        QCOMPARE(fields(byImplementation["curves"][1]["points"], "ratio"), "2 2 1");
        VERIFY_CONTAINS(sandbox.run({"sweep", "gemm", "c2", "--x", "K"}).err, "They have N, impl");
    }

    void sizesThatGrowTogetherAreOneCurve()
    {
        Sandbox sandbox;
        sandbox.importCsv(
            "commit,benchmark,value,unit\nc1,gemm/M=8/N=8,1,ms\nc1,gemm/M=16/N=16,2,ms\n");
        QCOMPARE(sandbox.json({"sweep", "*", "c1", "--x", "M"})["curves"].toArray().size(), 1);
    }

    void twoMachinesOrValuesAreComparedWithinARevision()
    {
        Sandbox sandbox;
        importFamily(sandbox);
        const auto rowsAcross = [&](const char *sides) {
            return QJsonValue(comparedRows(sandbox, {"c1", "--across", sides}));
        };
        QCOMPARE(fields(rowsAcross("machine=mi300,mi250"), "change"), "2 2 2 2 2 2");
        QCOMPARE(fields(rowsAcross("impl=vendor,ours"), "change"), "-0.5 -0.5 -0.5 -0.5 -0.5 -0.5");
        QCOMPARE(rowsAcross("impl=ours,vendor")[0]["verdict"], "regression");
        const std::string comment =
            sandbox.run({"compare", "c1", "--across", "impl=ours,vendor", "--markdown"}).out;
        VERIFY_CONTAINS(comment, "--across impl=ours,vendor");
        QVERIFY(!contains(comment, "benchtrail accept"));
        VERIFY_CONTAINS(sandbox.run({"compare", "c1", "--across", "impl=ours,theirs"}).err,
                        "are ours, vendor");
        QCOMPARE(sandbox.run({"compare", "c1", "--across", "impl"}).exitCode, 2);
    }

    void differencesBetweenImplementationsAreNoNoise()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        for (int size = 1; size <= 40; ++size)
            csv += fmt::format("c1,f/N={0}/impl=a,1,ms\nc1,f/N={0}/impl=b,{1},ms\n", size,
                               1 + size / 2.0);
        sandbox.importCsv(csv);
        VERIFY_CONTAINS(sandbox.run({"compare", "c1", "--across", "impl=a,b"}).out,
                        "40 regressions");
    }

    void thePartOfAFamilyIsNamedOnlyWhereARuleFits()
    {
        QCOMPARE(
            partOf([](int size, std::string_view type) { return size >= 4096 && type == "bf16"; }),
            "N ≥ 4096, bf16");
        QCOMPARE(partOf([](int size, std::string_view) { return size <= 1024; }), "N ≤ 1024");
        QCOMPARE(partOf([](int, std::string_view type) { return type != "f32"; }), "bf16 or f16");
        QCOMPARE(partOf([](int size, std::string_view type) {
                     return size == (type == "f16" ? 512 : 16384);
                 }),
                 "");
        QCOMPARE(partOf([](int, std::string_view) { return true; }), "");
    }

    void aFilterCanTestParameters()
    {
        const auto passes = [](const char *words) {
            const Series series{.key = {"GEMM/dtype=bf16/N=160", "latency", "mi300"}};
            return NameFilter(words).matches(series.key.benchmark, series);
        };
        QVERIFY(passes("gemm n>=160 N<2^8 dtype!=f16"));
        for (const char *words : {"N=16", "N>160", "dtype=f16", "dtype>1", "K=1", "conv"})
            QVERIFY2(!passes(words), words);
    }
};

REGISTER_TEST(FamiliesTest);
#include "FamiliesTest.moc"
