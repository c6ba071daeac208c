#pragma once

#include <string>
#include <vector>

namespace benchtrail::hip {

/// Locks some GPUs against other collectors, of any user. The lock survives exec, and the system
/// releases it however its holder ends.
class GpuLock
{
public:
    /// Throws a Failure with Exit::GpuBusy after waiting for `waitSeconds`. Processes that give the
    /// same `launch` id, as the ranks of one job do, share the lock.
    GpuLock(std::vector<std::string> pciAddresses, double waitSeconds,
            const std::string &launch = {});
    GpuLock(const GpuLock &) = delete;
    GpuLock &operator=(const GpuLock &) = delete;
    ~GpuLock();

    /// False if another rank of the same launch already held the lock.
    bool isFirstOfLaunch() const { return m_isFirst; }

private:
    GpuLock() = default;

    std::vector<int> m_files;
    bool m_isFirst = true;
};

} // namespace benchtrail::hip
