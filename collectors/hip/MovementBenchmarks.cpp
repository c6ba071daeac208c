#include "collectors/hip/Benchmarks.h"
#include "collectors/hip/Reference.h"

#include <numeric>

namespace benchtrail::hip {

namespace {

constexpr int rowLength = 1024;
constexpr double floatBytes = sizeof(float);

Check isCopyOf(Address output, Address input)
{
    return {output, rowLength, [input](int row) { return rowOf(input, row, rowLength); }};
}

Plan marks(int count, bool isGraph)
{
    Plan plan{.source = kernelText("mark"), .isGraph = isGraph, .isTimedOnHost = true};
    const Address out = plan.output(count);
    for (int index = 0; index < count; ++index)
        plan.steps.emplace_back(Launch{"mark", {1, 1, 1}, {1, 1, 1}, {out, index}});
    plan.checks = {{out, 1, [](int row) { return Row{row + 1.0}; }}};
    return plan;
}

Plan copyKernel(const Sizing &sizing)
{
    const int count = sizing.streamCount();
    Plan plan{.source = kernelText("stream"), .bytes = 2 * floatBytes * count};
    const Address in = plan.input(count);
    const Address out = plan.output(count);
    plan.steps = {Launch{"copy", blocksFor(count / 4), wholeBlock, {out, in, count / 4}}};
    plan.checks = {isCopyOf(out, in)};
    return plan;
}

Plan triad(const Sizing &sizing)
{
    const int count = sizing.streamCount();
    Plan plan{.source = kernelText("stream"), .bytes = 3 * floatBytes * count};
    const Address a = plan.input(count);
    const Address b = plan.input(count);
    const Address out = plan.output(count);
    plan.steps = {Launch{"triad", blocksFor(count / 4), wholeBlock, {out, a, b, 3.0F, count / 4}}};
    plan.checks = {{out, rowLength, [a, b](int row) {
                        return plus(rowOf(a, row, rowLength), rowOf(b, row, rowLength), 3);
                    }}};
    return plan;
}

enum class Route { WithinGpu, ToGpu, ToHost, ToPeer };

template <Route route>
Plan transfer(const Sizing &sizing)
{
    const bool isWithin = route == Route::WithinGpu;
    const int count = isWithin ? sizing.streamCount() : sizing.pick(64 << 20, 3 * rowLength);
    // A copy within one GPU reads and writes each byte. Both count, as they do for the kernels.
    Plan plan{.bytes = (isWithin ? 2 : 1) * floatBytes * count,
              .gpuCount = route == Route::ToPeer ? 2U : 1U};
    const Address in = plan.add({count, Buffer::Start::Input, 0, route == Route::ToGpu});
    const Address out =
        plan.add({count, Buffer::Start::Unwritten, plan.gpuCount - 1, route == Route::ToHost});
    plan.steps = {Copy{out, in, count}};
    plan.checks = {isCopyOf(out, in)};
    return plan;
}

/// Reduce-scatter and then all-gather, each in one round fewer than there are GPUs.
Plan allReduce(const Sizing &sizing)
{
    const std::size_t gpus = sizing.gpuCount;
    const int chunk = sizing.pick(8 << 20, rowLength);
    const int count = chunk * static_cast<int>(gpus);
    // What crosses each link: the "bus bandwidth" of RCCL's tests.
    Plan plan{.source = kernelText("stream"),
              .bytes = 2 * floatBytes * (count - chunk),
              .gpuCount = gpus,
              .isTimedOnHost = true};
    std::vector<Address> inputs;
    std::vector<Address> sums;
    std::vector<Address> inboxes;
    for (std::size_t gpu = 0; gpu < gpus; ++gpu) {
        inputs.push_back(plan.add({count, Buffer::Start::Input, gpu}));
        sums.push_back(plan.add({count, Buffer::Start::Unwritten, gpu}));
        inboxes.push_back(plan.add({chunk, Buffer::Start::Unwritten, gpu}));
    }
    for (std::size_t round = 0; round < 2 * (gpus - 1); ++round) {
        for (std::size_t gpu = 0; gpu < gpus; ++gpu) {
            const std::size_t sender = (gpu + gpus - 1) % gpus;
            const int offset = static_cast<int>((sender + 2 * gpus - round) % gpus) * chunk;
            const Address sent{(round == 0 ? inputs : sums)[sender].buffer, offset};
            const Address sum{sums[gpu].buffer, offset};
            const bool isGathering = round >= gpus - 1;
            plan.steps.emplace_back(Copy{isGathering ? sum : inboxes[gpu], sent, chunk, gpu});
            if (!isGathering)
                plan.steps.emplace_back(Launch{
                    "triad",
                    blocksFor(chunk / 4),
                    wholeBlock,
                    {sum, Address{inputs[gpu].buffer, offset}, inboxes[gpu], 1.0F, chunk / 4},
                    gpu});
        }
        plan.steps.emplace_back(Barrier{});
    }
    const auto total = [inputs](int row) {
        Row values(rowLength);
        for (const Address input : inputs)
            values = plus(std::move(values), rowOf(input, row, rowLength));
        return values;
    };
    for (const Address sum : sums)
        plan.checks.push_back({sum, rowLength, total, 4096});
    return plan;
}

} // namespace

int Sizing::streamCount() const
{
    std::size_t bytes = std::size_t{1} << 30U;
    while (bytes > memory / 6 && bytes > (1U << 20U))
        bytes /= 2;
    return pick(static_cast<int>(bytes / sizeof(float)), 3 * rowLength);
}

std::vector<Benchmark> movementBenchmarks()
{
    return {{"launch", "One kernel, from launch to completion",
             [](const Sizing &) { return marks(1, false); }},
            {"graph", "A graph of 32 kernels, from launch to completion",
             [](const Sizing &) { return marks(32, true); }},
            {"copy", "Copy bandwidth of a kernel", copyKernel},
            {"triad", "Bandwidth of a + 3b", triad},
            {"memcpy/device", "The runtime's copy within the GPU", transfer<Route::WithinGpu>},
            {"memcpy/to-device", "From pinned host memory", transfer<Route::ToGpu>},
            {"memcpy/to-host", "To pinned host memory", transfer<Route::ToHost>},
            {"memcpy/peer", "To the next GPU", transfer<Route::ToPeer>, true},
            {"all-reduce", "A ring over all GPUs", allReduce, true}};
}

} // namespace benchtrail::hip
