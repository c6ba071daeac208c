#pragma once

#include "collectors/hip/Compiler.h"
#include "collectors/hip/Device.h"
#include "collectors/hip/Options.h"

namespace benchtrail::hip {

/// Takes benchmarks through compiling, verifying and timing, and prints what it finds.
struct Runner
{
    const Api &api;
    const Compiler &compiler;
    const Options &options;
    /// All usable GPUs, with the chosen one first.
    std::vector<DeviceFacts> gpus;

    void run(const Benchmark &benchmark) const;
};

/// Rotates the list so that the GPU with that index is first. Throws a Failure if there is none.
std::vector<DeviceFacts> startingAt(std::vector<DeviceFacts> gpus, int index);

} // namespace benchtrail::hip
