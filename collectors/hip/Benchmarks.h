#pragma once

#include "collectors/hip/Plan.h"

namespace benchtrail::hip {

struct Sizing
{
    /// Tiny and uneven sizes, for checking the kernels.
    bool isSmall = false;
    std::size_t memory = std::size_t{16} << 30U;
    std::size_t gpuCount = 2;

    int pick(int full, int small) const { return isSmall ? small : full; }
    /// 1 GiB of floats, to get past a last-level cache of 256 MiB, or less on a small card.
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

/// The file kernels/NAME.hip.
std::string kernelText(const std::string &name);

inline constexpr Extent wholeBlock = {256, 1, 1};

inline Extent blocksFor(int threads)
{
    return {(threads + wholeBlock[0] - 1) / wholeBlock[0], 1, 1};
}

} // namespace benchtrail::hip
