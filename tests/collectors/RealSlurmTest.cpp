#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <QSysInfo>

using namespace benchtrail;
using namespace benchtrail::test;

class RealSlurmTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        SKIP_WITHOUT(qEnvironmentVariableIsSet("BENCHTRAIL_TEST_SLURM"),
                     "a Slurm node, from .ci/with-slurm");
    }

    void ranksThatWaitForEachOtherShareTheGpu()
    {
        const Sandbox box;
        box.write("result.json", benchmarkJson({{"gemm", 2}}));
        const Environment gpu(cpuDouble(box.path()));
        const std::string script = "touch rank$SLURM_PROCID; "
                                   "until [ -e rank0 -a -e rank1 ]; do sleep 0.1; done; "
                                   "[ $SLURM_PROCID = 1 ] || cat result.json";
        box.json({"collect", "--launcher", "srun --ntasks=2", "--timeout", "30s", "--", "sh", "-c",
                  script});
        QCOMPARE(box.exported("status"), "ok");
        box.json(
            {"collect", "hip", "--small", "--only", "*/to-host", "--launcher", "srun --ntasks=2"});
        QCOMPARE(box.exported("status", "hip/*"), "ok ok");
    }

    void sbatchRunsAScriptAndIsCancelledWhenTimeIsUp()
    {
        const Sandbox box;
        box.write("it's 100%.json", benchmarkJson({{"gemm", 2}}));
        const Environment gpu(cpuDouble(box.path()));
        box.json({"collect", "--launcher", "sbatch --wait", "--", "cat", "it's 100%.json"});
        QCOMPARE(box.exported("value"), "0.002");
        VERIFY_CONTAINS(
            box.run({"collect", "--launcher", "sbatch", "--timeout", "3s", "--", "sleep", "300"})
                .err,
            "ran out of time");
        QTRY_COMPARE_WITH_TIMEOUT(runProgram({"squeue", "--noheader"}).out, "", 60'000);
        QCOMPARE(box.run({"collect", "--launcher", "sbatch --partition=absent", "--", "cat", "x"})
                     .exitCode,
                 3);
    }

    void runsThroughSlurm()
    {
        const Sandbox box;
        box.write("result.json", benchmarkJson({{"gemm", 2}}));
        const Environment gpu(cpuDouble(box.path()));
        QCOMPARE(box.run({"collect", "--launcher", "srun --ntasks=1", "--", "sh", "-c",
                          "echo $SLURM_JOB_ID >job; cat result.json"})
                     .exitCode,
                 0);
        QVERIFY(parseNumber(trimmed(readFile("job"))).value_or(0) > 0);
        box.json(
            {"collect", "hip", "--small", "--only", "*/triad", "--launcher", "srun --ntasks=1"});
        QCOMPARE(box.exported("status"), "ok ok ok ok ok");
        VERIFY_CONTAINS(box.exported("machine", "gemm"),
                        "local/" + QSysInfo::machineHostName().toStdString() + "/cpu-double:");
    }
};

REGISTER_TEST(RealSlurmTest);
#include "RealSlurmTest.moc"
