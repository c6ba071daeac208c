#pragma once

#include "collectors/hip/Execution.h"

namespace benchtrail::hip {

/// Times iterations between two GPU events. A gate, which is a kernel that spins on a flag, blocks
/// the stream until all iterations are queued, so that the host's speed is not measured.
class Stopwatch
{
public:
    /// When one iteration is timed alone, the caches are first flushed by writing `flushBytes`.
    Stopwatch(const Api &api, Execution &execution, const std::string &gateCode,
              std::size_t flushBytes);

    double time(unsigned iterations);
    /// True if the gate ever timed out, so that some sample includes the host's delays.
    bool hasGateGivenUp() const { return flags()[1] != 0; }

private:
    volatile int *flags() const { return static_cast<volatile int *>(m_flags.get()); }

    const Api &m_api;
    Execution &m_execution;
    Handle m_module;
    void *m_gate;
    Handle m_flags;
    void *m_flagsOnGpu = nullptr;
    std::size_t m_flushBytes;
    Handle m_flush;
    Handle m_start;
    Handle m_stop;
};

/// Times whole round trips by the host's clock.
double timeOnHost(Execution &execution, unsigned iterations);

} // namespace benchtrail::hip
