#include "collectors/hip/GpuLock.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <memory>

using namespace benchtrail;
using namespace benchtrail::test;

class HipTest : public QObject
{
    Q_OBJECT

private slots:
    void verifiesAndStoresEveryBenchmark()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 3));
        const QJsonValue results =
            box.json({"collect", "hip", "--small", "--commit", "v1"}).value("results");
        QCOMPARE(fields(withMetric(results, "latency"), "status"),
                 joined(std::vector<std::string>(15, "ok"), " "));
        QCOMPARE(fields(withMetric(results, "dispatches"), "value"), "1 32 1 1 6 2 1 1 1 4 7");
        const QJsonValue points = box.json({"export", "hip/small/models/mlp"}).value("points");
        QCOMPARE(fields(points, "metric"), "latency dispatches size throughput");
        VERIFY_CONTAINS(fields(points, "machine"), "/cpu-double:double@f0:00.0");
    }

    void keepsGpusAndBackEndsApart()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 2));
        const auto machines = [&](const char *gpu) {
            return fields(withMetric(box.json({"collect", "hip", "--small", "--only", "*/to-host",
                                               "--gpu", gpu, "--machine", "desk"})
                                         .value("results"),
                                     "latency"),
                          "machine");
        };
        QCOMPARE(machines("all"), "desk/cpu-double:double@f0:00.0 desk/cpu-double:double@f1:00.0");
        QCOMPARE(machines("1"), "desk/cpu-double");
        QCOMPARE(box.run({"collect", "hip", "--gpu", "2"}).exitCode, 3);
    }

    void losesOnlyTheBenchmarkThatFails_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("message");
        QTest::newRow("error") << "error:gemm"
                               << "Launching gemm gave hipErrorLaunchFailure";
        QTest::newRow("crash") << "crash:gemm"
                               << "crashed: Memory access fault";
        QTest::newRow("hang") << "hang:gemm"
                              << "ran out of time";
        QTest::newRow("barriers") << "no-barriers"
                                  << "wrong result: element 0";
    }

    void losesOnlyTheBenchmarkThatFails()
    {
        QFETCH(QString, fault);
        QFETCH(QString, message);
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 1, fault.toStdString()));
        box.write("idle.hip", "extern \"C\" __global__ void idle() {}");
        box.write("benchtrail.toml",
                  "[[kernels]]\nfile='idle.hip'\nentry='idle'\ngrid=[1]\nblock=[1]");
        const QJsonValue results =
            box.json({"collect", "hip", "--small", "--only", "*/gemm", "--only", "*/peer", "--only",
                      "hip/idle", "--timeout", fault.startsWith("hang") ? "6s" : "2min"})
                .value("results");
        QCOMPARE(fields(withMetric(results, "latency"), "status"), "skipped failed ok");
        VERIFY_CONTAINS(fields(results, "note"), message.toStdString());
        QCOMPARE(box.exported("status", "*/gemm"), "failed");
    }

    void holdsAUsersKernelAgainstItsReference()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path()));
        box.write("scale.hip", "extern \"C\" __global__ void plain(float *y, const float *x, float "
                               "a) { y[threadIdx.x] = a * x[threadIdx.x]; }\n"
                               "extern \"C\" __global__ void right(float *y, const float *x, float "
                               "a) { y[63 - threadIdx.x] = x[63 - threadIdx.x] * a; }\n"
                               "extern \"C\" __global__ void wrong(float *y, const float *x, float "
                               "a) { y[threadIdx.x] = a + x[threadIdx.x]; }\n");
        box.write("broken.hip", "\nnot a kernel");
        const std::string rest =
            "reference='plain'\ngrid=[1]\nblock=[64]\narguments=['out:64', 'in:64', 'float:2.5']\n";
        box.write("benchtrail.toml",
                  "[[kernels]]\nfile='scale.hip'\nentry='right'\nname='my/right'\n" + rest
                      + "[[kernels]]\nfile='scale.hip'\nentry='wrong'\nname='my/wrong'\n" + rest
                      + "[[kernels]]\nfile='broken.hip'\nentry='x'\nname='my/broken'\n" + rest);
        const QJsonArray results = withMetric(
            box.json({"collect", "hip", "--small", "--only", "hip/my/*"}).value("results"),
            "latency");
        QCOMPARE(fields(results, "status"), "ok failed failed");
        VERIFY_CONTAINS(fields(results, "note"), "wrong result");
        VERIFY_CONTAINS(fields(results, "note"), "does not compile");
    }

    void saysWhatTheMachineLacksAndStoresNothing()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path()));
        const auto lack = [&](const char *variable, const char *value) {
            const Environment fault(Variables{{variable, value}});
            const Outcome outcome = box.run({"collect", "hip", "--small"});
            return outcome.exitCode == 3 ? outcome.err : "";
        };
        VERIFY_CONTAINS(lack("DOUBLE_FAULT", "no-gpu"),
                        "There is no /dev/kfd: load the amdgpu driver");
        VERIFY_CONTAINS(lack("BENCHTRAIL_GPU_LIBRARY", "absent.so"), "Install ROCm's HIP runtime");
        VERIFY_CONTAINS(lack("BENCHTRAIL_RTC_LIBRARY", "absent.so"), "Install ROCm's hiprtc");
        QVERIFY(!std::filesystem::exists(".benchtrail/results.db"));
    }

    void waitsForAnotherCollector()
    {
        const Sandbox box;
        const Environment gpus(cpuDouble(box.path(), 2));
        auto other = std::make_unique<hip::GpuLock>(std::vector<std::string>{"0000:f0:00.0"}, 0);
        QCOMPARE(runWorker({"run", "--small", "--wait", "0.1", "launch"}).exitCode, 75);
        QCOMPARE(runWorker({"hold", "--wait", "0.1", "--", "true"}).exitCode, 75);
        QCOMPARE(runWorker({"hold", "--wait", "0.1", "--gpu", "1", "--", "true"}).exitCode, 0);
        other.reset();
        QCOMPARE(runWorker({"run", "--small", "--wait", "0.1", "launch"}).exitCode, 0);
    }

    void selfTestPassesOnlyWithSoundKernels()
    {
        const Sandbox box;
        VERIFY_CONTAINS(runWorker({"self-test", "reduction"}, cpuDouble(box.path())).out,
                        R"({"type":"passed","gpus":1})");
        QCOMPARE(
            runWorker({"self-test", "reduction"}, cpuDouble(box.path(), 1, "no-barriers")).exitCode,
            1);
    }
};

REGISTER_TEST(HipTest);
#include "HipTest.moc"
