#include "collectors/hip/Stopwatch.h"

#include "collectors/hip/Timing.h"

#include <array>

namespace benchtrail::hip {

Stopwatch::Stopwatch(const Api &api, Execution &execution, const std::string &gateCode,
                     std::size_t flushBytes)
    : m_api(api), m_execution(execution), m_module(execution.first().load(gateCode)),
      m_gate(execution.first().findKernel(m_module, "gate")),
      m_flags(execution.first().allocateHost(2 * sizeof(int))), m_flushBytes(flushBytes),
      m_flush(execution.first().allocate(flushBytes)), m_start(execution.first().createEvent()),
      m_stop(execution.first().createEvent())
{
    api.check(api.mapHost(&m_flagsOnGpu, m_flags.get(), 0), "Mapping the gate's flag");
    flags()[1] = 0;
}

double Stopwatch::time(unsigned iterations)
{
    void *stream = m_execution.first().stream();
    if (iterations == 1)
        m_api.check(m_api.fill(m_flush.get(), 0, m_flushBytes, stream), "Flushing the caches");
    {
        // The gate must also open when an exception is thrown, because freeing memory waits for the
        // stream.
        const auto open = [](volatile int *flag) { *flag = 1; };
        const std::unique_ptr<volatile int, decltype(open)> shut(flags(), open);
        *shut = 0;
        // A poll crosses the bus in about a microsecond.
        int mostPolls = 5'000'000;
        std::array<void *, 2> arguments = {static_cast<void *>(&m_flagsOnGpu), &mostPolls};
        m_api.check(m_api.launch(m_gate, 1, 1, 1, 1, 1, 1, 0, stream, arguments.data(), nullptr),
                    "Launching the gate");
        m_api.check(m_api.record(m_start.get(), stream), "Recording an event");
        for (unsigned i = 0; i < iterations; ++i)
            m_execution.queue();
        m_api.check(m_api.record(m_stop.get(), stream), "Recording an event");
    }
    m_execution.wait();
    float milliseconds = 0;
    m_api.check(m_api.elapsed(&milliseconds, m_start.get(), m_stop.get()), "Reading the events");
    return milliseconds / 1e3;
}

double timeOnHost(Execution &execution, unsigned iterations)
{
    const double start = secondsNow();
    for (unsigned i = 0; i < iterations; ++i) {
        execution.queue();
        execution.wait();
    }
    return secondsNow() - start;
}

} // namespace benchtrail::hip
