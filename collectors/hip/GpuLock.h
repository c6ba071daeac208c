#pragma once

#include <string>
#include <vector>

namespace benchtrail::hip {

/// Keeps other collectors, of any user, off some GPUs. It passes to a program that is executed,
/// and the system drops it however its holder ends.
class GpuLock
{
public:
    /// Throws a Failure with Exit::GpuBusy once it has waited so long.
    GpuLock(std::vector<std::string> pciAddresses, double waitSeconds);
    GpuLock(const GpuLock &) = delete;
    GpuLock &operator=(const GpuLock &) = delete;
    ~GpuLock();

private:
    GpuLock() = default;

    std::vector<int> m_files;
};

} // namespace benchtrail::hip
