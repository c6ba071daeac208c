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
    /// The chosen one first.
    std::vector<DeviceFacts> gpus;

    void run(const Benchmark &benchmark) const;
};

/// All of them, turned so that the one with that index is first.
std::vector<DeviceFacts> startingAt(std::vector<DeviceFacts> gpus, int index);

} // namespace benchtrail::hip
