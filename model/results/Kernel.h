#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// The properties that a kernel can have. The database stores them in this order, so add new ones
/// last.
enum class Fact {
    /// Vector registers of one thread. A binary's count includes AMD's accumulation registers.
    Registers,
    ScalarRegisters,
    /// Bytes of private memory for one thread; NVIDIA calls it stack.
    Scratch,
    /// Bytes of shared memory (LDS) for one workgroup.
    Shared,
    /// Waves that one SIMD can hold.
    Occupancy,
    MatrixInstructions,
    CodeSize,
    WorkgroupSize,
    Buffers,
    Calls,
    /// Seconds, summed over all its calls.
    Time
};

struct FactDescription
{
    Fact fact;
    /// The fact's key in JSON.
    std::string_view name;
    /// The heading of the fact's column in a table.
    std::string_view title;
    std::string_view unit;
};

inline constexpr std::size_t factCount = 11;
/// In the order of Fact.
std::span<const FactDescription> allFacts();
const FactDescription &descriptionOf(Fact fact);

/// The resource that limits a kernel's occupancy. The numbers are stored in the database.
enum class OccupancyLimit {
    None = 0,
    Registers = 1,
    ScalarRegisters = 2,
    Shared = 3,
    Workgroup = 4
};

/// A GPU function in a binary or a profile.
struct Kernel
{
    /// The symbol exactly as the file has it, which may be mangled.
    std::string symbol;
    /// Such as gfx942 or sm_90. A profile gives the GPU here, if it names one.
    std::string target;
    std::array<std::optional<double>, factCount> facts;
    OccupancyLimit occupancyLimit = OccupancyLimit::None;
    /// A digest of the kernel's machine code, or 0 if that is unknown.
    std::int64_t codeDigest = 0;
    /// The index of the kernel's file within its set. It is needed because each IREE module numbers
    /// its kernels from the start.
    int file = 0;

    std::optional<double> &operator[](Fact fact) { return facts[static_cast<std::size_t>(fact)]; }
    const std::optional<double> &operator[](Fact fact) const
    {
        return facts[static_cast<std::size_t>(fact)];
    }
    bool operator==(const Kernel &) const = default;
};

/// The numbers are stored in the database.
enum class KernelOrigin { Binary = 0, Profile = 1 };

/// The kernels of one build, or of one profiled run.
struct KernelSet
{
    KernelOrigin origin = KernelOrigin::Binary;
    std::vector<Kernel> kernels;
    /// The size of a binary's files in bytes, including everything that is not code.
    std::optional<double> fileSize;
    /// From the compiler's statistics, which may give this total without naming the kernels.
    std::optional<double> dispatchCount;

    bool operator==(const KernelSet &) const = default;
};

std::string_view nameOf(OccupancyLimit limit);
std::string_view nameOf(KernelOrigin origin);

} // namespace benchtrail
