#pragma once

#include "collectors/hip/Api.h"

#include <cstddef>

namespace benchtrail::hip {

struct DeviceFacts
{
    int index = 0;
    std::string name;
    /// Such as gfx942. Features such as :xnack- are left out, so that the code has the same size
    /// whether the target came from a GPU or from --target.
    std::string target;
    std::string pciAddress;
    std::string backend;
    std::string driver;
    std::size_t memory = 0;
    double clockHertz = 0;
    /// The number of compute units, of which a partition has only its share. 0 if HIP did not load.
    int multiprocessors = 0;
};

/// The GPUs that this process may use. With none, throws a Failure that says why and what to do.
std::vector<DeviceFacts> findDevices(const Api &api);

/// Like findDevices(), but falls back on the kernel driver's list of AMD GPUs. A command may bring
/// its own HIP, which this process cannot load.
std::vector<DeviceFacts> findDevicesEvenWithoutHip(Backend backend);

/// One GPU with one stream.
class Device
{
public:
    Device(const Api &api, int index);

    /// Later calls of this thread go to this GPU.
    void select() const;
    /// Enables peer access. Returns false if there is no direct link, so that copies go through the
    /// host.
    bool reach(const Device &peer) const;
    void wait() const;
    void *stream() const { return m_stream.get(); }

    Handle allocate(std::size_t bytes) const;
    /// Allocates pinned host memory, which kernels can read and write while they run.
    Handle allocateHost(std::size_t bytes) const;
    Handle createEvent() const;
    Handle load(const std::string &code) const;
    void *findKernel(const Handle &module, const std::string &name) const;

private:
    const Api &m_api;
    int m_index;
    /// CUDA's primary context, which lasts as long as the process.
    void *m_context = nullptr;
    Handle m_stream;
};

} // namespace benchtrail::hip
