#include "collectors/hip/Timing.h"
#include "collectors/hip/Telemetry.h"
#include "model/base/Text.h"
#include "model/verdicts/Paired.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Measures scripted durations, with a clock that advances only by those durations.
hip::Timing scripted(const std::function<double(int call)> &secondsOfOne)
{
    double clock = 0;
    int call = 0;
    const auto time = [&](unsigned count) {
        const double seconds = count * secondsOfOne(call++);
        clock += seconds;
        return seconds;
    };
    return hip::measure({}, {time, [&] { return clock; }});
}

PairedRow judged(const std::vector<double> &head, Kind kind = Kind::Noisy)
{
    PairedRow row{.better = Better::Lower, .kind = kind};
    judgePairs(row, std::vector<double>(head.size(), 100), head, 0.02);
    return row;
}

} // namespace

class TimingTest : public QObject
{
    Q_OBJECT

private slots:
    void leavesOutTheWarmUpAndStopsOnceSettled()
    {
        const hip::Timing timing = scripted([](int call) { return call < 3 ? 0.5 : 0.03125; });
        QCOMPARE(timing.reason, hip::StopReason::Converged);
        QCOMPARE(timing.samples, std::vector<double>(20, 0.03125));
    }

    void batchesWhatTheTimerCannotResolve()
    {
        const hip::Timing timing = scripted([](int) { return 4e-6; });
        QCOMPARE(timing.batch, 64U);
        QCOMPARE(timing.samples.front(), 4e-6);
    }

    void acceptsSteadyNoiseAndGivesUpOnADrift()
    {
        QCOMPARE(scripted([](int call) { return call % 2 == 0 ? 0.010 : 0.011; }).reason,
                 hip::StopReason::Steady);
        QCOMPARE(scripted([](int call) { return 0.1 + 0.002 * call; }).reason,
                 hip::StopReason::GaveUp);
    }

    void flagsAThrottledAndDisturbedGpu()
    {
        const Sandbox box;
        const std::string card = "sys/class/drm/card3/device/";
        const std::string kfd = "sys/class/kfd/kfd/";
        const std::map<std::string, std::string> files = {
            {card + "uevent", "DRIVER=amdgpu\nPCI_SLOT_NAME=0000:c1:00.0\n"},
            {card + "gpu_busy_percent", "3\n"},
            {card + "hwmon/hwmon7/freq1_label", "sclk\n"},
            {card + "hwmon/hwmon7/freq1_input", "1900000000\n"},
            {card + "hwmon/hwmon7/temp2_label", "junction\n"},
            {card + "hwmon/hwmon7/temp2_input", "61000\n"},
            {kfd + "topology/nodes/2/properties", "simd_count 1216\nlocation_id 49408\ndomain 0\n"},
            {kfd + "topology/nodes/2/gpu_id", "777\n"},
            {kfd + "proc/41/vram_888", "9000000000\n"}};
        for (const auto &[file, text] : files)
            box.write(file, text);
        std::vector<std::string> doubts;
        const auto watch = [&](const char *address) {
            hip::Telemetry telemetry(box.path(), address);
            telemetry.start();
            return telemetry.finish(2.1e9, doubts);
        };
        QCOMPARE(watch("0000:c1:00.0"), (hip::Tags{{"busy_before_percent", "3"},
                                                   {"clock_mhz", "1900"},
                                                   {"other_processes", "0"},
                                                   {"temperature_c", "61"}}));
        QCOMPARE(watch("0000:c1:00.3").at("clock_mhz"), "1900");
        QVERIFY(watch("0000:05:00.0").empty());
        QVERIFY(doubts.empty());

        box.write(card + "hwmon/hwmon7/freq1_input", "900000000\n");
        box.write(card + "gpu_busy_percent", "80\n");
        box.write(kfd + "proc/42/vram_777", "9000000000\n");
        watch("0000:c1:00.0");
        QCOMPARE(joined(doubts, "|"),
                 "throttled to 900 of 2100 MHz|disturbed: the GPU was 80% busy before|disturbed: "
                 "another process holds memory on the GPU");
    }

    void judgesRoundsByTheSignTest()
    {
        QCOMPARE(judged(std::vector<double>(7, 110)).verdict, Verdict::Inconclusive);
        QCOMPARE(judged(std::vector<double>(8, 110)).verdict, Verdict::Regression);
        QCOMPARE(judged(std::vector<double>(8, 110)).confidence, 1 - 2.0 / 256);
        QCOMPARE(judged(std::vector<double>(8, 90)).verdict, Verdict::Improvement);
        QCOMPARE(judged({90, 110, 90, 110, 90, 110, 90, 110}).verdict, Verdict::Inconclusive);
        std::vector<double> disturbed(12, 100.5);
        disturbed[3] = 900;
        QCOMPARE(judged(disturbed).verdict, Verdict::Unchanged);
        QCOMPARE(judged({103}, Kind::Exact).verdict, Verdict::Regression);
        QCOMPARE(judged({101}, Kind::Exact).verdict, Verdict::Unchanged);
    }
};

REGISTER_TEST(TimingTest);
#include "TimingTest.moc"
