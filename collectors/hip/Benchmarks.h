#pragma once

#include "collectors/hip/Plan.h"

namespace benchtrail::hip {

struct Sizing
{
    /// Uses tiny, uneven sizes, which check the kernels quickly.
    bool isSmall = false;
    std::size_t memory = std::size_t{16} << 30U;
    std::size_t gpuCount = 2;

    int pick(int full, int small) const { return isSmall ? small : full; }
    /// The length of the arrays in a bandwidth benchmark: 1 GiB of floats, which is well past a
    /// last-level cache of 256 MiB, or less on a small card.
    int streamCount() const;
};

struct Benchmark
{
    std::string name;
    std::string summary;
    std::function<Plan(const Sizing &)> plan;
    bool needsPeers = false;
};

/// Launches, memory and transfers.
std::vector<Benchmark> movementBenchmarks();
/// Kernels that compute, and the models made of them.
std::vector<Benchmark> computeBenchmarks();

/// The source text of kernels/NAME.hip, which is embedded in the worker.
std::string kernelText(const std::string &name);

inline constexpr Extent wholeBlock = {256, 1, 1};

inline Extent blocksFor(int threads)
{
    return {(threads + wholeBlock[0] - 1) / wholeBlock[0], 1, 1};
}

} // namespace benchtrail::hip
