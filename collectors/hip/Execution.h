#pragma once

#include "collectors/hip/Device.h"
#include "collectors/hip/Plan.h"

#include <map>

namespace benchtrail::hip {

/// A plan that is loaded on its GPUs and ready to run.
class Execution
{
public:
    /// `api` and `plan` must outlive the object. `code` has a code object, perhaps empty, for each
    /// GPU.
    Execution(const Api &api, const Plan &plan, const std::vector<DeviceFacts> &gpus,
              const std::vector<std::string> &code);

    const Device &first() const { return m_gpus.front(); }
    bool hasDirectLinks() const { return m_hasDirectLinks; }
    /// The kernels launched by the latest queue().
    int launchCount() const { return m_launchCount; }

    /// Gives each buffer the values that it starts with.
    void reset();
    /// Queues one iteration, and does not wait for it.
    void queue();
    void queue(const std::vector<Step> &steps);
    void wait() const;
    std::vector<float> read(std::size_t buffer) const;

private:
    float *pointerTo(Address address) const;
    void queue(const Launch &launch);
    void queue(const Copy &copy) const;
    void capture();

    const Api &m_api;
    const Plan &m_plan;
    std::vector<Device> m_gpus;
    std::vector<Handle> m_modules;
    std::map<std::pair<std::size_t, std::string>, void *> m_kernels;
    std::vector<Handle> m_buffers;
    Handle m_graph;
    bool m_hasDirectLinks = true;
    int m_launchCount = 0;
};

} // namespace benchtrail::hip
