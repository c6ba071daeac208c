#pragma once

#include <string>
#include <vector>

namespace benchtrail::hip {

/// Keeps other collectors, of any user, off some GPUs. It passes to a program that is executed,
/// and the system drops it however its holder ends.
class GpuLock
{
public:
    /// Throws a Failure with Exit::GpuBusy once it has waited so long. Processes that give the same
    /// `launch`, as the ranks of one job do, share the lock.
    GpuLock(std::vector<std::string> pciAddresses, double waitSeconds,
            const std::string &launch = {});
    GpuLock(const GpuLock &) = delete;
    GpuLock &operator=(const GpuLock &) = delete;
    ~GpuLock();

    /// False if another rank had it already.
    bool isFirstOfLaunch() const { return m_isFirst; }

private:
    GpuLock() = default;

    std::vector<int> m_files;
    bool m_isFirst = true;
};

} // namespace benchtrail::hip
