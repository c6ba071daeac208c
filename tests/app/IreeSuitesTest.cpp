#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Golden.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <filesystem>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

const std::string suites = "tests/external/iree-test-suites/";
const std::string sharktankClip = suites + "sharktank_models/benchmarks/sdxl/clip_cpu.json";
const std::string torchClip = suites + "torch_models/sdxl/clip_benchmark_cpu.json";
const std::string torchOps = suites + "torch_ops/torch_ops_gpu_hip_gfx942_O3.json";

/// Writes a synthetic IREE checkout with goldens in all three test suites, and a CPU job's
/// summaries for two of them.
void writeCheckout(const Sandbox &sandbox)
{
    sandbox.write(sharktankClip, R"({"golden_time_ms": {"cpu": 200.0}})");
    sandbox.write(
        suites + "sharktank_models/benchmarks/sdxl/vae_rocm.json",
        R"({"golden_time_ms": {"mi308": 60.0}, "golden_dispatch": {"mi250": 100, "mi308": 170}})");
    sandbox.write(torchClip, R"({"golden_time_ms": 100.0})");
    sandbox.write(suites + "torch_models/sdxl/unet_benchmark_mi325.json",
                  R"({"golden_time_ms": 50.0})");
    sandbox.write(
        torchOps,
        R"({"config_name": "simple", "iree_compile_flags": ["--iree-rocm-target=gfx942"], "tolerance_factor": 1.2, "golden_times_ms": {"AB/64_bench" : 0.50}})");
    sandbox.write("sharktank.json", R"({"time_summary": [["sdxl", "clip_cpu", "195.0", 200.0]]})");
    sandbox.write(
        "torch.json",
        R"json({"benchmark": {"headers": ["Name", "Current Time (ms)", "Status"], "rows": [["sdxl/clip_benchmark_cpu.json", "150.0", "FAILED"]]}})json");
}

/// Compares the head with the goldens, and returns one field of each row.
std::string against(const Sandbox &sandbox, std::vector<std::string> head, const char *field)
{
    head.insert(head.end(), {"--against", "golden"});
    return fields(comparedRows(sandbox, std::move(head)), field);
}

} // namespace

class IreeSuitesTest : public QObject
{
    Q_OBJECT

private slots:
    void eachSummaryIsJudgedByItsOwnSuite()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        QCOMPARE(against(sandbox, {"sharktank.json"}, "base"), "0.2");
        QCOMPARE(against(sandbox, {"torch.json"}, "base"), "0.1");
        QCOMPARE(sandbox.run({"compare", "sharktank.json", "--fail-on", "golden"}).exitCode, 0);

        sandbox.json({"import", "sharktank.json", "torch.json", "--commit", "c1"});
        QCOMPARE(sandbox.exported("benchmark"), "sdxl/clip sharktank_models/sdxl/clip");
        QCOMPARE(against(sandbox, {"c1"}, "base"), "0.1 0.2");

        sandbox.write(suites + "sharktank_models/benchmarks/sdxl/gone_cpu.json",
                      R"({"golden_time_ms": {"cpu": 5.0}})");
        QCOMPARE(sandbox.run({"compare", "sharktank.json", "--fail-on", "golden"}).exitCode, 1);
    }

    void acceptEditsOneLineOfThatSuite()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        const std::string setting = "torch_models/sdxl/clip:latency:cpu=";
        VERIFY_CONTAINS(
            sandbox.run({"compare", "torch.json", "--against", "golden", "--markdown"}).out,
            setting);
        VERIFY_CONTAINS(sandbox.run({"accept", "--set", "sdxl/clip:latency:cpu=150ms"}).err,
                        "two of IREE's suites");
        QCOMPARE(sandbox.run({"accept", "--set", setting + "140ms"}).exitCode, 0);
        VERIFY_CONTAINS(readFile(torchClip), "140");
        QCOMPARE(sandbox.run({"accept", "torch.json"}).exitCode, 0);
        VERIFY_CONTAINS(readFile(torchClip), "150");
        VERIFY_CONTAINS(readFile(sharktankClip), "200.0");
        QVERIFY(!std::filesystem::exists("benchtrail.goldens.toml"));
    }

    void aNewGoldenOfOneSuiteLeavesTheOthersAlone()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        std::filesystem::remove(sharktankClip);
        QCOMPARE(sandbox.run({"accept", "sharktank.json"}).exitCode, 0);
        QCOMPARE(against(sandbox, {"sharktank.json"}, "base"), "0.195");
        QCOMPARE(against(sandbox, {"torch.json"}, "base"), "0.1");
    }

    void torchOpsAreJudgedAndEditedInPlace()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        for (const auto &[time, verdict] :
             {std::pair("0.59", "unchanged"), std::pair("0.61", "regression")}) {
            sandbox.write("ops.csv",
                          fmt::format("benchmark,value,unit\nAB/64_bench,{},ms\n", time));
            QCOMPARE(against(sandbox, {"ops.csv", "--machine", "mi325"}, "verdict"), verdict);
        }
        QCOMPARE(sandbox.run({"accept", "--set", "AB/64_bench:latency:gfx942=0.75ms"}).exitCode, 0);
        VERIFY_CONTAINS(readFile(torchOps), R"("AB/64_bench" : 0.75)");
    }

    void aCountOfATargetMeetsTheGoldenOfItsCard()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        sandbox.write("counts.csv",
                      "machine,benchmark,metric,value\ngfx942,sdxl/vae,dispatches,171\n");
        QCOMPARE(against(sandbox, {"counts.csv"}, "base") + " "
                     + against(sandbox, {"counts.csv"}, "verdict"),
                 "170 regression");

        const Series collected{.key = {"sdxl/vae", metrics::dispatches, "local/host/gfx942"},
                               .target = "gfx942"};
        QVERIFY(coversMachine("mi308", collected) && !coversMachine("mi250", collected));
    }

    void goldensListsEachWithItsFileAndLatestValue()
    {
        const Sandbox sandbox;
        writeCheckout(sandbox);
        QCOMPARE(sandbox.json({"goldens"})["goldens"].toArray().size(), 7);
        sandbox.json({"import", "torch.json", "--commit", "c1"});
        const QJsonValue list = sandbox.json({"goldens", "sdxl/clip"})["goldens"];
        QCOMPARE(fields(list, "file"), sharktankClip + " " + torchClip);
        QCOMPARE(fields(list, "latest"), "null 0.15");
        VERIFY_CONTAINS(sandbox.run({"goldens", "sdxl/clip"}).out, "+50.0%");
    }

    void aStepWhoseGoldenMovedWithItIsClosed()
    {
        Sandbox sandbox;
        ScratchRepository source("source");
        std::string rows = "commit,machine,benchmark,metric,value\n";
        for (int commit = 0; commit < 18; ++commit) {
            const std::string golden =
                fmt::format(R"({{"golden_dispatch_count": {}}})", commit < 6 ? 100 : 120);
            rows += fmt::format(
                "{},gfx942,sdxl/vae,dispatches,{}\n",
                source.commit("main", "Work",
                              {{suites + "torch_models/sdxl/vae_compstat_gfx942.json", golden}}),
                commit < 6    ? 100
                : commit < 12 ? 120
                              : 150);
        }
        sandbox.importCsv(rows, {"--source", "source"});
        const QJsonObject found = sandbox.json({"findings"});
        QCOMPARE(fields(found["findings"], "after") + " "
                     + fields(found["findings"], "moved_with_golden"),
                 "150 120 false true");
        QCOMPARE(fields(found["incidents"], "open"), "true false");
    }
};

REGISTER_TEST(IreeSuitesTest);
#include "IreeSuitesTest.moc"
