#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace benchtrail::hip {

struct TimingRules
{
    double warmUpSeconds = 0.1;
    double leastSeconds = 0.5;
    double mostSeconds = 10;
    std::size_t leastSamples = 20;
    std::size_t mostSamples = 2000;
    /// Standard deviation over mean.
    double wantedSpread = 0.01;
    /// The most launches in one batch. A stream's queue that fills up behind the gate would block
    /// the host.
    unsigned mostInBatch = 128;
};

enum class StopReason { Converged, Steady, GaveUp };

const char *nameOf(StopReason reason);

struct Timing
{
    /// Seconds for one iteration.
    std::vector<double> samples;
    unsigned batch = 1;
    double spread = 0;
    StopReason reason = StopReason::GaveUp;
};

double secondsNow();

struct TimingHooks
{
    /// Runs that many iterations, and returns their total time in seconds.
    std::function<double(unsigned iterations)> time;
    std::function<double()> now = secondsNow;
    std::function<void(const Timing &)> onSample = [](const Timing &) {};
};

/// Warms up, batches what is too short for the GPU's timer, and samples until a rule says stop.
Timing measure(const TimingRules &rules, const TimingHooks &hooks);

} // namespace benchtrail::hip
