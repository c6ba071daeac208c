#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// The parts of a name that IREE gives a kernel, as in main_dispatch_7_matmul_128x64x32_f16xf32.
struct DispatchName
{
    /// Such as "main_dispatch". The kernels of one function are numbered in execution order.
    std::string function;
    /// The initializer's number (0 if there is none) and the kernel's. Both shift between builds.
    std::pair<std::uint64_t, std::uint64_t> position;
    /// All that follows the number.
    std::string description;
    std::string operation;
    /// "128x64x32"; a dynamic dimension is D.
    std::string shape;
    std::string types;
};

std::optional<DispatchName> parseDispatchName(std::string_view symbol);

/// A symbol that is not mangled, or that cannot be read, stays as it is.
std::string demangled(const std::string &symbol);

/// Demangled, and without the namespaces that change with the build folder or a library's version.
std::string stableKernelName(const std::string &symbol);
/// Returns the name to use in a sentence, such as lib::reduce<float, 256> or matmul_128x64x32.
std::string shortKernelName(const std::string &symbol);
/// Returns the name without template arguments or a shape, such as lib::reduce or matmul.
std::string genericKernelName(const std::string &symbol);

} // namespace benchtrail
