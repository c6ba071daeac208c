#include "app/workflows/triage/Browse.h"
#include "collectors/suites/Workplace.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <set>

using namespace benchtrail;
using namespace benchtrail::test;

namespace fs = std::filesystem;

class RealIreeTest : public QObject
{
    Q_OBJECT

    const fs::path m_tools = userFolder("XDG_CACHE_HOME", ".cache") / "tools/iree/bin";
    const fs::path m_oldTools = userFolder("XDG_CACHE_HOME", ".cache") / "tools/iree-3.9/bin";
    const std::string m_model = sourceFolder() / "docs/examples/mlp.mlir";

    std::string suiteWith(const std::string &settings, const std::string &model = "mlp.mlir") const
    {
        return fmt::format("[[suites]]\nname='mlp'\nmodel='{}'\ntools='{}'\n{}\n", model,
                           m_tools.string(), settings);
    }

    static QJsonArray sizes(const Sandbox &box, const std::string &commit)
    {
        return withMetric(
            box.json({"collect", "mlp", "--compile-only", "--commit", commit})["results"], "size");
    }

private slots:
    void init() { SKIP_WITHOUT(fs::exists(m_tools / "iree-benchmark-module"), "IREE"); }

    void putsThreeMetricsUnderOneModel()
    {
        const Sandbox box;
        box.write("bad.mlir", "func.func @main(");
        box.write("benchtrail.toml", fmt::format(R"(
[[suites]]
name = "mlp"
model = '{1}'
tools = '{0}'
targets = ["gfx942", "cpu"]
device = "local-task"
inputs = ["64x256xf32=1", "256x512xf32=0.01", "512x128xf32=0.01"]
run_flags = ["--benchmark_repetitions=3", "--benchmark_min_time=0.02s"]
pin_commands.iree = ['{0}/iree-compile', "--version"]
[[suites]]
name = "bad"
model = "bad.mlir"
tools = '{0}'
device = "local-task"
)",
                                                 m_tools.string(), m_model));
        const QJsonValue results = box.json({"collect", "mlp", "--commit", "v1"}).value("results");
        QCOMPARE(fields(withMetric(results, "latency"), "samples"), "3");
        QCOMPARE(fields(withMetric(results, "dispatches"), "machine"), "gfx942 cpu");
        QCOMPARE(fields(withMetric(results, "compile_time"), "status"), "ok ok");
        QVERIFY(withMetric(results, "dispatches").first().toObject().value("value").toInt() >= 2);

        Progress progress;
        const Project project = findProject(".");
        Store store = openResults(project, progress);
        const Overview overview = loadOverview(store, project);
        QCOMPARE(overview.catalog.models.size(), 1U);
        QCOMPARE(overview.catalog.models[0].machines.size(), 2U);
        std::string metrics;
        for (const std::size_t series : overview.catalog.models[0].machines[0].series)
            metrics += overview.catalog.series[series].key.metric + " ";
        QVERIFY2(metrics.starts_with("latency dispatches size "), metrics.c_str());

        const Outcome bad = box.run({"collect", "bad"});
        QCOMPARE(bad.exitCode, 2);
        VERIFY_CONTAINS(bad.err, "bad.mlir:1");
    }

    void explainNamesWhatAFlagDidToTheKernels()
    {
        const Sandbox box;
        const auto compile = [&](const char *commit, const char *flags) {
            box.write("benchtrail.toml", fmt::format("[[suites]]\nname='mlp'\nmodel='{}'\ntools='{}"
                                                     "'\ntargets=['gfx942']\ncompile_flags=[{}]",
                                                     m_model, m_tools.string(), flags));
            box.json({"collect", "mlp", "--commit", commit});
        };
        compile("v1", "");
        compile("v2", "'--iree-codegen-llvmgpu-use-tile-and-fuse-matmul=false', "
                      "'--iree-codegen-llvmgpu-use-vector-distribution=false'");
        QCOMPARE(fields(box.json({"kernels", "v1"}).value("kernels"), "calls"), "1 1");
        VERIFY_CONTAINS(box.run({"explain", "v1", "v2"}).out,
                        "2 `matmul` kernels lost their matrix instructions.");
        QCOMPARE(box.run({"compare", "v1", "v2", "--fail-on", "kernels"}).exitCode, 1);
        QCOMPARE(box.run({"compare", "v2", "v1", "--fail-on", "kernels"}).exitCode, 0);
    }

    void bisectsIntoTheSubmoduleThatAddsDispatchesWithNoGpu()
    {
        const Sandbox box;
        const Environment noGpu(cpuDouble(box.path(), 0));
        const ScratchFolder models;
        git({"init", "--quiet", models.path()});
        const std::string model = readFile(m_model);
        writeFile(models.path() / "mlp.mlir", model);
        commitAll("Start", models.path());
        initRepository();
        box.write("benchtrail.toml", "source='.'\n" + suiteWith("device='hip'", "models/mlp.mlir"));
        git({"-c", "protocol.file.allow=always", "submodule", "--quiet", "add", models.path(),
             "models"});
        // CI has only the latency, which takes a GPU to measure.
        std::string history = "commit,machine,benchmark,value,unit\n";
        for (int i = 0; i < 10; ++i)
            history +=
                fmt::format("{},mi300,mlp,{},ms\n", commitAll("Before"), 2 + 0.002 * (i % 3));
        commitAll("One", "models");
        box.write(
            "models/mlp.mlir",
            replaced(model, "return %out",
                     "%fresh = tensor.empty() : tensor<64x128xf32>\n"
                     "%soft = linalg.softmax dimension(1) ins(%out : tensor<64x128xf32>) "
                     "outs(%fresh : tensor<64x128xf32>) -> tensor<64x128xf32>\n  return %soft"));
        const std::string inner = commitAll("Add a softmax", "models");
        commitAll("Three", "models");
        const std::string outer = commitAll("Move the pin");
        for (int i = 0; i < 5; ++i)
            history += fmt::format("{},mi300,mlp,{},ms\n", commitAll("After"), 3 + 0.002 * (i % 3));
        box.write("history.csv", history);
        box.json({"import", "history.csv"});

        const Outcome outcome = box.run({"bisect"});
        QVERIFY2(outcome.exitCode == 0, outcome.err.c_str());
        VERIFY_CONTAINS(outcome.out, outer + " Move the pin");
        VERIFY_CONTAINS(outcome.out, inner + " Add a softmax");
        QVERIFY2(QString::fromStdString(outcome.out).contains(QRegularExpression("`softmax.*new")),
                 outcome.out.c_str());
    }

    void eachCompilerGetsItsOwnSpellingAndIsTheCauseOfItsStep()
    {
        SKIP_WITHOUT(fs::exists(m_oldTools / "iree-compile"), "IREE 3.9");
        const Sandbox box;
        fs::copy(m_model, "mlp.mlir");
        box.write("benchtrail.toml",
                  replaced(suiteWith("targets=['gfx942']"), m_tools.native(), m_oldTools.native()));
        QCOMPARE(fields(sizes(box, "v1"), "status"), "ok");
        box.write("benchtrail.toml", suiteWith("targets=['gfx942']"));
        QCOMPARE(fields(sizes(box, "v2"), "status"), "ok");
        VERIFY_CONTAINS(box.run({"findings"}).out, "toolchain of gfx942 changed from IREE 3.9.0");
        VERIFY_CONTAINS(fields(box.json({"findings"})["incidents"], "cause"), "environment");

        box.write("benchtrail.toml", suiteWith("targets=['gfx942']\ndevice='amdgpu'"));
        VERIFY_CONTAINS(box.run({"collect", "--list"}).out, "--iree-hal-target-device=amdgpu");
        QCOMPARE(fields(sizes(box, "v3"), "status"), "ok");
    }

    void aTargetThatNeverCompilesDoesNotStopABisectionOfLatency()
    {
        const Sandbox box;
        initRepository();
        box.write("mlp.mlir", "func.func @main() { return }");
        box.write(
            "benchtrail.toml",
            suiteWith("targets=['gfx1', 'cpu']\ndevice='local-task'\n"
                      "run_flags=['--benchmark_repetitions=2', '--benchmark_min_time=0.01s']"));
        commitAll("One");
        commitAll("Two");
        const QJsonObject found =
            box.json({"bisect", "HEAD~", "HEAD", "--metric", "latency", "--time", "1s"});
        QCOMPARE(fields(found["rows"], "metric"), "latency");
    }

    void aSizeDependsOnNoFolder()
    {
        for (const char *model : {"mlp.mlir", "{project}/mlp.mlir"}) {
            const Sandbox box;
            std::set<std::string> values;
            for (const std::string &folder : {std::string("a"), std::string(81, 'b')}) {
                box.write(folder + "/mlp.mlir", readFile(m_model));
                box.write(folder + "/benchtrail.toml", suiteWith("targets=['gfx942']", model));
                fs::current_path(folder);
                values.insert(fields(sizes(box, "v1"), "value"));
                initRepository();
                commitAll("First");
                values.insert(
                    fields(box.json({"ab", "HEAD", "HEAD", "--metric", "size"})["rows"], "head"));
                fs::current_path(box.path());
            }
            QCOMPARE(values.size(), 1U);
        }
    }

    void eachCpuHasItsOwnSizeAndTheFirstKeepsAFormerHistory()
    {
        const Sandbox box;
        fs::copy(m_model, "mlp.mlir");
        const auto machineFor = [&](const std::string &cpu) {
            box.write("benchtrail.toml",
                      suiteWith("targets=['cpu']\ncompile_flags=['--iree-llvmcpu-target-cpu=" + cpu
                                + "']"));
            return fields(sizes(box, cpu), "machine");
        };
        QCOMPARE(machineFor("skylake"), "cpu-skylake");
        QCOMPARE(machineFor("znver4"), "cpu-znver4");
        fs::remove_all(".benchtrail");
        box.write("old.json", publishedRun("cpu", "cpu", "mlp", "size", "B"));
        box.json({"import", "old.json"});
        QCOMPARE(machineFor("skylake"), "cpu");
        QCOMPARE(machineFor("znver4"), "cpu-znver4");

        QCOMPARE(machineFor("skylake"), "cpu");
        box.write("mlp.mlir", "func.func @main(");
        box.run({"collect", "mlp", "--compile-only", "--commit", "broken"});
        QVERIFY(lastRun().results.front().samples.status == Status::Failed);
        QCOMPARE(lastRun().machine, "cpu");
    }

    void theStoredCommandRunsAgainAndTheQueueIsNotTimed()
    {
        const Sandbox box;
        box.write("mlp.mlir", "func.func @main() { return }");
        box.write("queue", "#!/bin/sh\ncase \"$*\" in *statistics*) sleep 10; esac; exec \"$@\"");
        fs::permissions("queue", fs::perms::owner_all);
        box.write(
            "benchtrail.toml",
            suiteWith(
                "device='local-task'\nlauncher=['./"
                "queue']\nrun_flags=['--benchmark_repetitions=2', '--benchmark_min_time=0.01s']"));
        const QJsonValue results = box.json({"collect", "mlp"})["results"];
        // This is about which interval is stored, so the wait is far longer than any compilation.
        const double seconds =
            withMetric(results, "compile_time").first().toObject()["value"].toDouble();
        QVERIFY(seconds > 0 && seconds < 10);
        const Tags tags = lastRun().results.front().tags;
        for (const char *command : {"command", "compile_command"})
            QVERIFY(runProgram({"sh", "-c", tags.at(command)}).succeeded());
    }

    void findsModulesAndInputsWhereIreesSuitesLeaveThem()
    {
        const Sandbox box;
        for (const char *module :
             {"out/modules/tiny/mlp/module.vmfb", "out/shark_mlp_vmfbs/model.cpu.vmfb"}) {
            const fs::path folder = fs::path(module).parent_path();
            fs::create_directories(folder);
            QVERIFY(runProgram({m_tools / "iree-compile", m_model, "-o", module,
                                "--iree-hal-target-device=local",
                                "--iree-hal-local-target-device-backends=llvm-cpu",
                                "--iree-scheduling-dump-statistics-format=json",
                                "--iree-scheduling-dump-statistics-file="
                                    + (folder / "compilation_info.json").string()})
                        .succeeded());
        }
        box.write("out/azure/manifest.json", R"({"files.example/x.bin": "1234.bin"})");
        box.write("out/azure/1234.bin", std::string(64UL * 256 * 4, '\0'));
        box.write(
            "tests/shark/mlp_cpu.json",
            R"({"function_run": "main", "device": "local-task", "inputs": ["64x256xf32", "256x512xf32", "512x128xf32"]})");
        const auto torchTest = [](const std::string &input) {
            return R"({"type": "benchmark", "modules": ["tiny/mlp"], "run_args": ["--function=main"], "inputs": [)"
                   + input + R"(, {"value": "256x512xf32"}, {"value": "512x128xf32"}]})";
        };
        box.write("tests/torch/absent_benchmark_cpu.json",
                  torchTest(R"({"url": "files.example/absent.npy"})"));
        box.write("tests/torch/mlp_benchmark_cpu.json",
                  torchTest(R"({"value": "64x256xf32", "url": "files.example/x.bin"})"));
        box.write("tests/torch/mlp_compstat_cpu.json",
                  R"({"type": "compstat", "module": "tiny/mlp"})");
        box.write("benchtrail.toml",
                  fmt::format("[[suites]]\nname='iree'\ntests=['tests']\nmodules='out'\ndevice='"
                              "local-task'\ntools='{}'\nrun_flags=['--benchmark_repetitions=2', "
                              "'--benchmark_min_time=0.02s']",
                              m_tools.string()));
        const QJsonObject outcome = box.json({"collect", "iree"});
        for (const char *metric : {"latency", "dispatches"}) {
            QCOMPARE(fields(withMetric(outcome["results"], metric), "benchmark"),
                     "shark/mlp torch/mlp");
            QCOMPARE(fields(withMetric(outcome["results"], metric), "status"), "ok ok");
        }
        const Run timed = lastRun();
        VERIFY_CONTAINS(timed.results.front().tags.at("command"),
                        "64x256xf32=@" + (box.path() / "out/azure/1234.bin").string());
        VERIFY_CONTAINS(outcome["warnings"][0].toString().toStdString(),
                        "absent.npy has not been downloaded");
    }

    void runsIreesOwnBenchmarkFiles()
    {
        const Sandbox box;
        fs::create_directories("modules");
        const ProcessOutcome compiled = runProgram(
            {m_tools / "iree-compile", m_model, "-o", "modules/tiny_mlp_cpu.vmfb",
             "--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu",
             "--iree-scheduling-dump-statistics-format=json",
             "--iree-scheduling-dump-statistics-file=modules/tiny_mlp_cpu.json"});
        QVERIFY2(compiled.succeeded(), compiled.err.c_str());
        box.write(
            "tests/tiny/mlp_cpu.json",
            R"({"function_run": "main", "device": "local-task", "inputs": ["64x256xf32", "256x512xf32", "512x128xf32"]})");
        box.write("tests/tiny/mlp_rocm.json", R"({"function_run": "main", "device": "hip"})");
        box.write("tests/tiny/absent_cpu.json",
                  R"({"function_run": "main", "device": "local-task"})");
        box.write(
            "tests/torch/mlp_benchmark_cpu.json",
            R"({"type": "benchmark", "modules": ["tiny_mlp_cpu"], "run_args": ["--function=main", "--device=local-task"],
            "inputs": [{"value": "64x256xf32"}, {"value": "256x512xf32"}, {"value": "512x128xf32"}]})");
        box.write("tests/torch/mlp_compstat_cpu.json",
                  R"({"type": "compstat", "module": "tiny_mlp_cpu"})");
        box.write(
            "benchtrail.toml",
            fmt::format("[[suites]]\nname='iree'\ntests=['tests']\nmodules='modules'\ndevice='"
                        "local-task'\ntools='{}'\n"
                        "run_flags=['--benchmark_repetitions=2', '--benchmark_min_time=0.02s']",
                        m_tools.string()));
        const QJsonObject outcome = box.json({"collect", "iree"});
        for (const char *metric : {"latency", "dispatches", "size"}) {
            QCOMPARE(fields(withMetric(outcome["results"], metric), "benchmark"),
                     "tiny/mlp torch/mlp");
            QCOMPARE(fields(withMetric(outcome["results"], metric), "status"), "ok ok");
        }
        VERIFY_CONTAINS(outcome["warnings"][0].toString().toStdString(),
                        "tiny/absent is passed over");
    }
};

REGISTER_TEST(RealIreeTest);
#include "RealIreeTest.moc"
