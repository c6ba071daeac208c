#include "collectors/hip/Timing.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace benchtrail::hip {

namespace {

/// GPU events resolve about a microsecond, so work under 20 µs is timed in batches of about 200 µs.
constexpr double shortestAlone = 20e-6;
constexpr double shortestBatch = 200e-6;

unsigned warmUp(const TimingRules &rules, const TimingHooks &hooks)
{
    const double start = hooks.now();
    double fastest = hooks.time(1);
    for (int launches = 1; launches < 3 || hooks.now() - start < rules.warmUpSeconds; ++launches)
        fastest = std::min(fastest, hooks.time(1));
    unsigned batch = 1;
    while (fastest < shortestAlone && batch * 2 <= rules.mostInBatch
           && hooks.time(batch) < shortestBatch)
        batch *= 2;
    return batch;
}

/// True if the spread has stopped changing. The benchmark is then noisy by nature, and more samples
/// would not help.
bool hasSettled(const std::vector<double> &spreads)
{
    constexpr std::ptrdiff_t window = 64;
    if (std::ssize(spreads) < 2 * window)
        return false;
    const auto [least, most] = std::minmax_element(spreads.end() - window, spreads.end());
    return *most <= 1.05 * *least;
}

} // namespace

const char *nameOf(StopReason reason)
{
    return reason == StopReason::Converged ? "converged"
           : reason == StopReason::Steady  ? "steady"
                                           : "gave up";
}

double secondsNow()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

Timing measure(const TimingRules &rules, const TimingHooks &hooks)
{
    Timing timing{.batch = warmUp(rules, hooks)};
    const double start = hooks.now();
    std::vector<double> spreads;
    double mean = 0;
    double squares = 0;
    for (;;) {
        const double sample = hooks.time(timing.batch) / timing.batch;
        timing.samples.push_back(sample);
        const auto count = static_cast<double>(timing.samples.size());
        const double distance = sample - mean;
        mean += distance / count;
        squares += distance * (sample - mean);
        timing.spread = count > 1 && mean > 0 ? std::sqrt(squares / (count - 1)) / mean : 0;
        spreads.push_back(timing.spread);
        hooks.onSample(timing);

        const double seconds = hooks.now() - start;
        const bool isFull = timing.samples.size() >= rules.mostSamples;
        const bool hasEnough =
            isFull
            || (timing.samples.size() >= rules.leastSamples && seconds >= rules.leastSeconds);
        if (hasEnough && timing.spread <= rules.wantedSpread)
            timing.reason = StopReason::Converged;
        else if (hasEnough && hasSettled(spreads))
            timing.reason = StopReason::Steady;
        if (timing.reason != StopReason::GaveUp || isFull || seconds >= rules.mostSeconds)
            return timing;
    }
}

} // namespace benchtrail::hip
