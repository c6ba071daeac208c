#include "model/kernels/Occupancy.h"

#include <algorithm>

namespace benchtrail {
namespace {

struct Hardware
{
    std::int64_t mostWaves = 0;
    std::int64_t registers = 0;
    /// Registers are allocated in blocks of this many.
    std::int64_t granule = 0;
    std::int64_t sharedBytes = 0;
    std::int64_t barriers = 0;
    std::int64_t simds = 4;
};

std::optional<Hardware> hardwareOf(std::string_view processor, const KernelDemand &demand)
{
    constexpr std::int64_t kib = 1024;
    if (processor == "gfx90a" || processor == "gfx942")
        return Hardware{8, 512, 8, 64 * kib, 16};
    if (processor == "gfx950")
        return Hardware{8, 512, 8, 160 * kib, 16};
    if (processor != "gfx1100" && processor != "gfx1201")
        return std::nullopt;
    const std::int64_t width = demand.waveSize == 64 ? 2 : 1;
    const std::int64_t units = demand.isCuMode ? 1 : 2;
    return Hardware{16, 1536 / width, 24 / width, 64 * kib * units, 16 * units, 2 * units};
}

std::int64_t divideRoundingUp(std::int64_t number, std::int64_t divisor)
{
    return (number + divisor - 1) / divisor;
}

} // namespace

std::string_view processorOf(std::string_view target)
{
    return target.substr(0, target.find(':'));
}

std::optional<Occupancy> occupancyOf(std::string_view target, const KernelDemand &demand)
{
    const std::optional<Hardware> gpu = hardwareOf(processorOf(target), demand);
    if (!gpu || demand.waveSize < 1 || demand.workgroupSize < 1)
        return std::nullopt;
    Occupancy occupancy{gpu->mostWaves};
    const auto limitTo = [&](std::int64_t waves, OccupancyLimit limit) {
        if (waves < occupancy.waves)
            occupancy = {std::max<std::int64_t>(1, waves), limit};
    };
    const std::int64_t wavesInGroup = divideRoundingUp(demand.workgroupSize, demand.waveSize);
    const auto wavesOf = [&](std::int64_t groups) {
        return divideRoundingUp(groups * wavesInGroup, gpu->simds);
    };

    limitTo(wavesOf(gpu->mostWaves * gpu->simds / wavesInGroup), OccupancyLimit::Workgroup);
    if (wavesInGroup > 1) // a lone wave needs no barrier
        limitTo(wavesOf(gpu->barriers), OccupancyLimit::Workgroup);
    if (demand.sharedBytes > 0)
        limitTo(wavesOf(gpu->sharedBytes / demand.sharedBytes), OccupancyLimit::Shared);
    if (const std::int64_t blocks = divideRoundingUp(demand.vectorRegisters, gpu->granule);
        blocks > 0)
        limitTo(gpu->registers / (blocks * gpu->granule), OccupancyLimit::Registers);
    if (target.starts_with("gfx9") && demand.scalarRegisters > 100)
        limitTo(7, OccupancyLimit::ScalarRegisters);
    return occupancy;
}

} // namespace benchtrail
