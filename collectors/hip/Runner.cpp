#include "collectors/hip/Runner.h"

#include "collectors/hip/Failure.h"
#include "collectors/hip/GpuLock.h"
#include "collectors/hip/Line.h"
#include "collectors/hip/Stopwatch.h"
#include "collectors/hip/Timing.h"
#include "collectors/hip/Verification.h"

#include <algorithm>
#include <cmath>

namespace benchtrail::hip {

namespace {

/// Twice the largest last-level cache.
constexpr std::size_t fullFlushBytes = std::size_t{512} << 20U;

TimingRules rulesFor(const Plan &plan, bool isSmall)
{
    TimingRules rules;
    if (isSmall)
        rules = {.warmUpSeconds = 0, .leastSeconds = 0, .mostSeconds = 0.05, .leastSamples = 5};
    rules.mostInBatch = std::max(1U, rules.mostInBatch / static_cast<unsigned>(plan.steps.size()));
    return rules;
}

/// Prints the samples ten times a second, and starts the telemetry once the GPU is warm.
std::function<void(const Timing &)> reporter(Telemetry &telemetry)
{
    return [&telemetry, printed = std::size_t{0}, last = 0.0](const Timing &timing) mutable {
        if (printed == 0)
            telemetry.start();
        else if (secondsNow() - last < 0.1)
            return;
        Line("samples").numbers("samples", std::span(timing.samples).subspan(printed)).print();
        printed = timing.samples.size();
        last = secondsNow();
    };
}

} // namespace

std::vector<DeviceFacts> startingAt(std::vector<DeviceFacts> gpus, int index)
{
    if (index < 0 || index >= std::ssize(gpus))
        throw Failure(Exit::MachineLacks, "There is no GPU " + std::to_string(index)
                                              + "; the last is " + std::to_string(gpus.size() - 1)
                                              + ".");
    std::rotate(gpus.begin(), gpus.begin() + index, gpus.end());
    return gpus;
}

void Runner::run(const Benchmark &benchmark) const
{
    if (benchmark.needsPeers && gpus.size() < 2) {
        Line("skipped").text("name", benchmark.name).text("message", "needs two GPUs").print();
        return;
    }
    const DeviceFacts &gpu = gpus.front();
    const Plan plan = benchmark.plan({options.isSmall, gpu.memory, gpus.size()});
    const std::vector<DeviceFacts> used(gpus.begin(),
                                        gpus.begin() + static_cast<std::ptrdiff_t>(plan.gpuCount));
    std::vector<std::string> addresses(used.size());
    std::ranges::transform(used, addresses.begin(), &DeviceFacts::pciAddress);
    const GpuLock lock(addresses, options.waitSeconds);

    std::vector<std::string> code(used.size());
    for (std::size_t i = 0; i < used.size() && !plan.source.empty(); ++i)
        code[i] = i > 0 && used[i].target == gpu.target
                      ? code[0]
                      : compiler.compile(plan.source, benchmark.name, used[i].target);
    Telemetry telemetry(systemRoot(), gpu.pciAddress);
    Execution execution(api, plan, used, code);
    const std::string reference = verify(plan, execution);

    std::optional<Stopwatch> stopwatch;
    if (!plan.isTimedOnHost)
        stopwatch.emplace(api, execution, compiler.compile(kernelText("gate"), "gate", gpu.target),
                          options.isSmall ? 4096 : std::min(fullFlushBytes, gpu.memory / 8));
    const Timing timing =
        measure(rulesFor(plan, options.isSmall),
                {.time =
                     [&](unsigned count) {
                         return stopwatch ? stopwatch->time(count) : timeOnHost(execution, count);
                     },
                 .onSample = reporter(telemetry)});

    std::vector<std::string> doubts;
    Tags tags = telemetry.finish(gpu.clockHertz, doubts);
    if (timing.reason == StopReason::GaveUp)
        doubts.push_back("did not settle: the spread is "
                         + std::to_string(std::lround(100 * timing.spread)) + "%");
    if (stopwatch && stopwatch->hasGateGivenUp())
        doubts.emplace_back("disturbed: the stream gate timed out");
    addFlag(tags, doubts);
    if (used.size() > 1)
        tags.insert({{"gpus", std::to_string(used.size())},
                     {"peer_access", execution.hasDirectLinks() ? "direct" : "through the host"}});
    tags.insert({{"verified_against", reference},
                 {"stop", nameOf(timing.reason)},
                 {"batch", std::to_string(timing.batch)},
                 {"cache", stopwatch && timing.batch == 1 ? "cold" : "hot"},
                 {"timer", stopwatch ? "events" : "host"},
                 {"rtc", compiler.version()}});
    Line("result")
        .text("name", benchmark.name)
        .numbers("samples", timing.samples)
        .number("bytes", plan.bytes)
        .number("operations", plan.operations)
        .number("dispatches", execution.launchCount())
        .number("size", static_cast<double>(code[0].size()))
        .text("toolchain", compiler.describe(code[0]))
        .tags(tags)
        .print();
}

} // namespace benchtrail::hip
