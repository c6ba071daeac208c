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
    void runsThroughSlurm()
    {
        SKIP_WITHOUT(qEnvironmentVariableIsSet("BENCHTRAIL_TEST_SLURM"),
                     "a Slurm node, from .ci/with-slurm");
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
