#pragma once

#include "model/results/Kernel.h"

namespace benchtrail {

/// The resources that a kernel needs on an AMD GPU.
struct KernelDemand
{
    std::int64_t vectorRegisters = 0;
    std::int64_t scalarRegisters = 0;
    std::int64_t sharedBytes = 0;
    std::int64_t workgroupSize = 1;
    std::int64_t waveSize = 64;
    /// On RDNA: a workgroup is confined to one compute unit rather than a pair of them.
    bool isCuMode = false;
};

struct Occupancy
{
    std::int64_t waves = 0;
    OccupancyLimit limit = OccupancyLimit::None;
};

/// Removes a target's feature flags: gfx942:xnack- gives gfx942.
std::string_view processorOf(std::string_view target);

/// Returns how many waves one SIMD can hold, computed as LLVM does, or nothing for an unknown
/// target.
std::optional<Occupancy> occupancyOf(std::string_view target, const KernelDemand &demand);

} // namespace benchtrail
