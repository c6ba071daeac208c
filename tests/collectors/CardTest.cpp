#include "app/workflows/collect/KeptModules.h"
#include "collectors/hip/GpuLock.h"
#include "collectors/hip/Telemetry.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <QSysInfo>

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

/// The CPU double at 0000:f0:00.0, with a made-up sysfs that has neither hwmon nor VRAM files.
struct Card : Sandbox
{
    Card()
    {
        write("result.json", benchmarkJson({{"gemm", 2}}));
        write("dev/kfd", "");
        set("uevent", "PCI_ID=1002:74A1\nPCI_SLOT_NAME=0000:f0:00.0\n");
        write("sys/class/kfd/kfd/topology/nodes/0/properties", "simd_count 0\n");
        write("sys/class/kfd/kfd/topology/nodes/2/properties",
              "simd_count 1216\ngfx_target_version 90402\nlocation_id 61440\ndomain 0\n");
        write("sys/class/kfd/kfd/topology/nodes/2/gpu_id", "7\n");
        write(
            "sys/class/kfd/kfd/topology/nodes/10/properties",
            "simd_count 416\ngfx_target_version 90010\nlocation_id 768\ndomain 0\nunique_id 255\n");
    }

    void set(const std::string &file, const std::string &text) const
    {
        write("sys/class/drm/card1/device/" + file, text);
    }

    QJsonValue collect(const std::string &commit = "v1") const
    {
        return json({"collect", "--commit", commit, "--", "cat", "result.json"})["results"];
    }

    Environment gpu{cpuDouble(path())};
};

std::string host()
{
    return QSysInfo::machineHostName().toStdString();
}

} // namespace

class CardTest : public QObject
{
    Q_OBJECT

private slots:
    void aCardWithNoSensorsIsCollectedWithoutThem()
    {
        const Card card;
        QCOMPARE(fields(card.collect(), "note"), "");
        const Run run = lastRun();
        QCOMPARE(run.tags.at("pci_id"), "1002:74A1");
        QCOMPARE(run.results.front().tags.at("other_processes"), "0");
        QVERIFY(!run.results.front().tags.contains("temperature_c"));
    }

    void aCommandOnABusyCardIsFlagged()
    {
        const Card card;
        card.set("gpu_busy_percent", "3\n");
        card.set("hwmon/hwmon2/freq1_label", "sclk\n");
        card.set("hwmon/hwmon2/freq1_input", "100000000\n");
        QCOMPARE(fields(card.collect(), "note"), "");
        QCOMPARE(lastRun().tags.at("gpu_use"), "alone");

        card.set("gpu_busy_percent", "100\n");
        card.write("sys/class/kfd/kfd/proc/41/vram_7", "107374182400\n");
        QCOMPARE(fields(card.collect("v2"), "note"),
                 "disturbed: the GPU was 100% busy before; disturbed: another process holds memory "
                 "on the GPU");
        const Run run = lastRun();
        QCOMPARE(run.tags.at("gpu_use"), "shared");
        QCOMPARE(run.results.front().tags.at("clock_mhz"), "100");
    }

    void aCommandThatIsWatchedEndsAsItWould()
    {
        const Card card;
        QCOMPARE(runWorker({"hold", "--", "sh", "-c", "exit 7"}).exitCode, 7);
        QCOMPARE(runWorker({"hold", "--", "sh", "-c", "kill -SEGV $$"}).end,
                 ProcessOutcome::End::Crashed);
        QCOMPARE(card.run({"collect", "--", "no-such-program", "x"}).exitCode, 3);
    }

    void aChangeOfPartitionIsTheCauseOfItsStep()
    {
        const Card card;
        for (int i = 0; i < 16; ++i) {
            card.set("current_compute_partition", i < 10 ? "SPX\n" : "CPX\n");
            card.write("result.json",
                       benchmarkJson({{"gemm", (i < 10 ? 2 : 15) + 0.003 * (i % 3)}}));
            card.collect(fmt::format("v{}", i));
        }
        const QJsonValue incidents = card.json({"findings"})["incidents"];
        QCOMPARE(fields(incidents, "cause"), "environment");
        VERIFY_CONTAINS(fields(incidents[0]["evidence"], "reading"), "from SPX to CPX");
    }

    void aGpuIsKnownAndLockedWhereHipCannotBeLoaded()
    {
        const Card card;
        const Environment noHip(Variables{{"BENCHTRAIL_GPU_LIBRARY", "absent.so"}});
        QCOMPARE(fields(card.collect(), "machine"), "local/" + host() + "/gfx942@f0:00.0");
        const hip::GpuLock other({"0000:f0:00.0"}, 0);
        QCOMPARE(runWorker({"hold", "--wait", "0.1", "--", "true"}).exitCode, 75);
        for (const Variables &visible :
             {Variables{{"HIP_VISIBLE_DEVICES", "1"}},
              Variables{{"ROCR_VISIBLE_DEVICES", "GPU-00000000000000ff"}}}) {
            const Environment second(visible);
            QCOMPARE(fields(card.collect(), "machine"), "local/" + host() + "/gfx90a@03:00.0");
        }
        VERIFY_CONTAINS(card.run({"collect", "hip", "--gpu", "1", "--small"}).err, "ROCM_PATH");
    }

    void hipIsFoundInAPythonEnvironment()
    {
        const Sandbox box;
        const fs::path folder = "venv/lib/python3.12/site-packages/_rocm_sdk_core/lib";
        fs::create_directories(folder);
        fs::create_directories("venv/bin");
        for (const char *name : {"libamdhip64.so.7", "libhiprtc.so.7"})
            fs::copy(siblingProgram("libcpu-double.so"), folder / name);
        VERIFY_CONTAINS(
            runWorker({"bindings"}, {{"PATH", box.path() / "venv/bin"}, {"ROCM_PATH", ""}}).out,
            "_rocm_sdk_core/lib/libamdhip64.so.7");
    }

    void oneCardIsOneMachineWhateverHipCallsIt()
    {
        const Card card;
        for (int version = 0;
             const char *name : {"AMD Instinct MI300X", "AMD Radeon Graphics", ""}) {
            const Environment named(Variables{{"DOUBLE_NAME", name}});
            card.collect(fmt::format("v{}", ++version));
        }
        QCOMPARE(fields(card.json({"series"})["series"], "points"), "3");
    }

    void aHistoryUnderTheFormerNameGoesOn()
    {
        const Card card;
        const std::string former = "local/" + host() + "/cpu-double:CPU-double-no-GPU@f0:00.0";
        card.write("old.json", publishedRun(former, "double", "gemm", "latency", "s"));
        card.json({"import", "old.json"});
        QCOMPARE(fields(card.collect(), "machine"), former);
        QCOMPARE(fields(card.json({"series"})["series"], "points"), "2");
    }

    void aHistoryFromBeforeTheGpuWasKnownGoesOnForOneGpu()
    {
        const Card card;
        const Environment noHip(Variables{{"BENCHTRAIL_GPU_LIBRARY", "absent.so"}});
        const std::string former = "local/" + host() + "/cpu";
        card.write("old.json", publishedRun(former, "cpu", "gemm", "latency", "s"));
        card.json({"import", "old.json"});
        QCOMPARE(fields(card.collect(), "machine"), former);
        QCOMPARE(fields(card.collect("v2"), "machine"), former);
        const Environment second(Variables{{"HIP_VISIBLE_DEVICES", "1"}});
        QCOMPARE(fields(card.collect("v3"), "machine"), "local/" + host() + "/gfx90a@03:00.0");
    }

    void theWaitForAnotherCollectorHasABound()
    {
        const Card card;
        const hip::GpuLock other({"0000:f0:00.0"}, 0);
        const Outcome outcome =
            card.run({"collect", "--timeout", "2s", "--", "cat", "result.json"});
        QCOMPARE(outcome.exitCode, 3);
        VERIFY_CONTAINS(outcome.err, "still busy");
    }

    void ranksShareTheLockUntilTheLastEnds()
    {
        const Card card;
        const std::vector<std::string> gpu = {"0000:f0:00.0"};
        auto first = std::make_unique<hip::GpuLock>(gpu, 0, "ours");
        const hip::GpuLock second(gpu, 0, "ours");
        QVERIFY(first->isFirstOfLaunch() && !second.isFirstOfLaunch());
        first.reset();
        QCOMPARE(
            runWorker({"hold", "--wait", "0.1", "--", "true"}, {{"BENCHTRAIL_LAUNCH", "theirs"}})
                .exitCode,
            75);
    }

    void sidesThatALauncherKeepsApartAreNamed()
    {
        const Card card;
        initRepository();
        card.write("next-node", "#!/bin/sh\necho >>\"$0.jobs\"; PATH=${0%/*}/far:$PATH "
                                "NODE=node$(wc -l <\"$0.jobs\") exec \"$@\"");
        card.write("far/uname", "#!/bin/sh\necho $NODE");
        for (const char *program : {"next-node", "far/uname"})
            fs::permissions(program, fs::perms::owner_all);
        card.write("benchtrail.toml", "[[suites]]\nname='s'\nlauncher=['{project}/"
                                      "next-node']\ncommand=['cat', 'result.json']");
        commitAll("One");
        const Outcome outcome = card.run({"ab", "HEAD", "HEAD"});
        QCOMPARE(outcome.exitCode, 3);
        VERIFY_CONTAINS(outcome.err, "A ran on local/node5/");
        VERIFY_CONTAINS(outcome.err, "`salloc`");
    }

    void theOldestModulesGoWhenTheyNoLongerFit()
    {
        const Sandbox box;
        box.write("raw/0-running/modules/a.vmfb", std::string(500, 'x'));
        for (const char *collection : {"raw/1", "raw/2", "raw/3"}) {
            const KeptModules modules(collection, 250);
            box.write(modules.folder() / "a.vmfb", std::string(100, 'x'));
        }
        QVERIFY(fs::is_directory("raw/1/modules") && fs::is_empty("raw/1/modules"));
        QVERIFY(fs::exists("raw/2/modules/a.vmfb") && fs::exists("raw/0-running/modules/a.vmfb"));
    }

    void capturesOfRealCardsAreReadAsIdle()
    {
        const fs::path captures = fs::path(qgetenv("BENCHTRAIL_CORPUS").toStdString()) / "sysfs";
        if (!fs::exists(captures))
            QSKIP("BENCHTRAIL_CORPUS names no folder of public samples");
        for (const fs::directory_entry &capture : fs::directory_iterator(captures)) {
            const Sandbox box;
            fs::create_directories("sys/class");
            fs::create_directory_symlink(fs::absolute(capture.path()), "sys/class/drm");
            const fs::path uevent = hip::entriesOf(capture.path()).front() / "device/uevent";
            hip::Telemetry telemetry(box.path(), hip::lineOf(uevent, "PCI_SLOT_NAME="));
            telemetry.start();
            std::vector<std::string> doubts;
            const hip::Tags tags = telemetry.finish(0, doubts);
            QVERIFY(doubts.empty());
            QVERIFY(tags.at("pci_id").starts_with("1002:") && tags.contains("temperature_c")
                    && tags.contains("clock_mhz"));
        }
    }
};

REGISTER_TEST(CardTest);
#include "CardTest.moc"
