#pragma once

#include "collectors/hip/Api.h"

#include <cstddef>

namespace benchtrail::hip {

struct DeviceFacts
{
    int index = 0;
    std::string name;
    /// Such as gfx942. Without features, so that code has one size with a GPU or without.
    std::string target;
    std::string pciAddress;
    std::string backend;
    std::string driver;
    std::size_t memory = 0;
    double clockHertz = 0;
    /// A partition has only its share. 0 where HIP could not be asked.
    int multiprocessors = 0;
};

/// The GPUs that this process may use. With none, a Failure gives the cause and the remedy.
std::vector<DeviceFacts> findDevices(const Api &api);

/// The same for a command that brings its own HIP, perhaps one that this process cannot load. AMD's
/// GPUs are then known from the kernel's driver.
std::vector<DeviceFacts> findDevicesEvenWithoutHip(Backend backend);

/// One GPU with one stream.
class Device
{
public:
    Device(const Api &api, int index);

    /// Later calls of this thread go to this GPU.
    void select() const;
    /// False if there is no direct path, so that copies go through the host.
    bool reach(const Device &peer) const;
    void wait() const;
    void *stream() const { return m_stream.get(); }

    Handle allocate(std::size_t bytes) const;
    /// Pinned, and visible to kernels while they run.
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
