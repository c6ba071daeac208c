#pragma once

#include "model/results/Kernel.h"

#include <map>

namespace benchtrail {

/// One launch of a kernel or, from a file of statistics, the sum of all its launches.
struct Launches
{
    std::string_view symbol;
    std::string_view target;
    double seconds = 0;
    /// Empty if the source times the kernel once and does not say how often it runs.
    std::optional<double> calls = 1;
    std::optional<double> registers;
    std::optional<double> scratch;
    std::optional<double> shared;
};

/// Sums the time and the calls of each kernel. For registers and memory it keeps the maximum.
class ProfileBuilder
{
public:
    /// Returns false, and adds nothing, if the kernel has no name or one of its numbers is
    /// implausible.
    [[nodiscard]] bool add(const Launches &launches);
    KernelSet take();

private:
    KernelSet m_set{KernelOrigin::Profile};
    std::map<std::string, std::map<std::string, std::size_t, std::less<>>, std::less<>> m_indices;
};

} // namespace benchtrail
