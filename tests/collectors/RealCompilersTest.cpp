#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <algorithm>

using namespace benchtrail;
using namespace benchtrail::test;

namespace fs = std::filesystem;

namespace {

fs::path rocm6()
{
    return userFolder("XDG_CACHE_HOME", ".cache") / "tools/hip-6.3.3/lib";
}

fs::path cuda()
{
    return "/usr/local/cuda/lib64";
}

void checkCompiles(const std::string &target, const Variables &variables)
{
    const ProcessOutcome outcome = runWorker({"compile", "--target", target}, variables);
    QVERIFY2(outcome.succeeded(), outcome.describeFailure().c_str());
    QCOMPARE(std::ranges::count(outcome.out, '\n'), 15);
    // Only the four memcpy benchmarks have no kernel.
    QCOMPARE(QByteArray::fromStdString(outcome.out).count(R"("size":0,)"), 4);
}

/// The real library must find a GPU, or say that there is none: not crash.
void checkBinds(const std::string &backend, const Variables &variables)
{
    const ProcessOutcome bound = runWorker({"bindings", "--backend", backend}, variables);
    QVERIFY2(bound.succeeded(), bound.describeFailure().c_str());
    const ProcessOutcome gpus = runWorker({"gpus", "--backend", backend}, variables);
    QVERIFY2(gpus.succeeded() || (gpus.exitCode == 3 && contains(gpus.err, "found no GPU")),
             gpus.describeFailure().c_str());
}

} // namespace

class RealCompilersTest : public QObject
{
    Q_OBJECT

private slots:
    void debiansHip()
    {
        SKIP_WITHOUT(fs::exists("/usr/include/hip/hip_runtime_api.h"), "libamdhip64-dev");
        const Variables variables = {{"BENCHTRAIL_GPU_LIBRARY", "libamdhip64.so"}};
        checkBinds("hip", variables);
        checkCompiles("gfx90a", variables);
    }

    void hip6()
    {
        SKIP_WITHOUT(fs::exists(rocm6() / "libhiprtc.so.6"), "HIP 6.3.3");
        const Variables variables = {{"LD_LIBRARY_PATH", rocm6()},
                                     {"BENCHTRAIL_GPU_LIBRARY", rocm6() / "libamdhip64.so.6"},
                                     {"BENCHTRAIL_RTC_LIBRARY", rocm6() / "libhiprtc.so.6"}};
        checkBinds("hip", variables);
        for (const char *target : {"gfx942", "gfx1100", "gfx1201"})
            checkCompiles(target, variables);

        const Sandbox box;
        const Environment environment(variables);
        box.json(
            {"collect", "hip", "--compile-only", "--target", "gfx942", "--only", "*/attention"});
        QCOMPARE(box.exported("metric"), "dispatches size");
        QCOMPARE(box.exported("machine"), "gfx942 gfx942");
        const std::string commit(split(box.exported("commit"), ' ').front());
        VERIFY_CONTAINS(box.run({"kernels", commit}).out, "hip/models/attention on gfx942: ");
        const std::string toolchain = lastRun().tags.at(tags::toolchain);
        QVERIFY2(toolchain.starts_with("libhiprtc.so.6.3.")
                     && contains(toolchain, "clang version 19"),
                 toolchain.c_str());
    }

    void nvrtc()
    {
        if (!fs::exists(cuda() / "stubs/libcuda.so"))
            QSKIP("needs the CUDA toolkit in /usr/local/cuda");
        const Variables variables = {{"LD_LIBRARY_PATH", cuda()},
                                     {"BENCHTRAIL_GPU_LIBRARY", cuda() / "stubs/libcuda.so"}};
        checkBinds("cuda", variables);
        checkCompiles("sm_90", variables);
    }
};

REGISTER_TEST(RealCompilersTest);
#include "RealCompilersTest.moc"
