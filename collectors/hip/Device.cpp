#include "collectors/hip/Device.h"

#include "collectors/hip/Failure.h"
#include "collectors/hip/Telemetry.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <unistd.h>

namespace benchtrail::hip {

namespace {

std::string whyNoDevice(const Api &api, int error)
{
    const std::string answer = error == 0 ? "" : " It said " + api.nameOfError(error) + ".";
    if (api.backend == Backend::Cuda)
        return "CUDA found no GPU." + answer + " Check nvidia-smi and CUDA_VISIBLE_DEVICES.";
    const std::string start = "HIP found no GPU." + answer;
    const std::string node = systemRoot() / "dev/kfd";
    if (access(node.c_str(), F_OK) != 0)
        return start
               + " There is no /dev/kfd: load the amdgpu driver or, in a container, pass --device "
                 "/dev/kfd --device /dev/dri.";
    if (access(node.c_str(), R_OK | W_OK) != 0)
        return start
               + " You may not open /dev/kfd: run `sudo usermod -aG render,video $USER`, and log "
                 "in again.";
    return start + " Check rocminfo, ROCR_VISIBLE_DEVICES and HIP_VISIBLE_DEVICES.";
}

int attributeOf(const Api &api, int attribute, int index)
{
    int value = 0;
    api.check(api.attribute(&value, attribute, index), "Asking for an attribute");
    return value;
}

std::string targetOf(const Api &api, int index)
{
    constexpr int cudaMajor = 75;
    constexpr int cudaMinor = 76;
    if (api.backend == Backend::Cuda)
        return "sm_" + std::to_string(attributeOf(api, cudaMajor, index))
               + std::to_string(attributeOf(api, cudaMinor, index));
    // Far larger than the struct of any release.
    alignas(16) std::array<char, 8192> properties{};
    api.check(api.properties(properties.data(), index), "Asking for the GPU's properties");
    std::string target = &properties.at(api.archNameOffset);
    if (!target.starts_with("gfx") && !api.imitationName)
        throw Failure(Exit::MachineLacks,
                      api.library.path()
                          + " describes its GPUs in an unknown layout. Use ROCm 5, 6 or 7.");
    return target.substr(0, target.find(':'));
}

std::string driverOf(const Api &api)
{
    int number = 0;
    api.check(api.version(&number), "Asking for the version");
    if (api.backend == Backend::Cuda)
        return "CUDA " + std::to_string(number / 1000) + "." + std::to_string(number % 1000 / 10);
    return "HIP " + std::to_string(number / 10'000'000) + "."
           + std::to_string(number / 100'000 % 100) + "." + std::to_string(number % 100'000);
}

DeviceFacts factsOf(const Api &api, int index)
{
    constexpr int cudaClock = 13;
    constexpr int cudaMultiprocessors = 16;
    const bool isHip = api.backend == Backend::Hip;
    DeviceFacts facts{.index = index, .target = targetOf(api, index), .driver = driverOf(api)};
    std::array<char, 256> text{};
    api.check(api.deviceName(text.data(), 255, index), "Asking for the GPU's name");
    facts.name = text[0] != 0 ? text.data() : facts.target;
    api.check(api.pciAddress(text.data(), 255, index), "Asking for the PCI address");
    facts.pciAddress = text.data();
    std::ranges::transform(facts.pciAddress, facts.pciAddress.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    facts.backend = api.imitationName ? api.imitationName() : isHip ? "hip" : "cuda";
    api.check(api.totalMemory(&facts.memory, index), "Asking for the memory");
    facts.clockHertz = 1e3 * attributeOf(api, isHip ? constants::clockAttribute : cudaClock, index);
    facts.multiprocessors =
        attributeOf(api, isHip ? constants::multiprocessorAttribute : cudaMultiprocessors, index);
    return facts;
}

} // namespace

std::vector<DeviceFacts> findDevices(const Api &api)
{
    int count = 0;
    int error = api.init(0);
    if (error == 0)
        error = api.deviceCount(&count);
    if (error != 0 || count == 0)
        throw Failure(Exit::MachineLacks, whyNoDevice(api, error));
    std::vector<DeviceFacts> devices(static_cast<std::size_t>(count));
    for (int index = 0; DeviceFacts & facts : devices)
        facts = factsOf(api, index++);
    return devices;
}

std::vector<DeviceFacts> findDevicesEvenWithoutHip(Backend backend)
{
    try {
        return findDevices(Api(backend));
    } catch (const Failure &) {
        const bool isUsable =
            backend == Backend::Hip && access((systemRoot() / "dev/kfd").c_str(), R_OK | W_OK) == 0;
        std::vector<DeviceFacts> devices;
        for (const KfdNode &node :
             isUsable ? visibleAmong(kfdNodes(systemRoot())) : std::vector<KfdNode>())
            devices.push_back(
                {static_cast<int>(devices.size()), "", node.target, node.pciAddress, "hip"});
        if (devices.empty())
            throw;
        return devices;
    }
}

Device::Device(const Api &api, int index)
    : m_api(api), m_index(index), m_stream(nullptr, api.destroyStream)
{
    if (api.backend == Backend::Cuda)
        api.check(api.retainContext(&m_context, index), "Making a context");
    select();
    void *stream = nullptr;
    api.check(api.createStream(&stream, constants::nonBlockingStream), "Making a stream");
    m_stream.reset(stream);
}

void Device::select() const
{
    m_api.check(m_context ? m_api.setContext(m_context) : m_api.setDevice(m_index),
                "Selecting a GPU");
}

bool Device::reach(const Device &peer) const
{
    int isPossible = 0;
    select();
    m_api.check(m_api.canAccessPeer(&isPossible, m_index, peer.m_index), "Asking for peer access");
    if (isPossible == 0)
        return false;
    const int error =
        m_context ? m_api.enablePeerContext(peer.m_context, 0) : m_api.enablePeer(peer.m_index, 0);
    m_api.check(error == constants::peerAccessEnabled ? 0 : error, "Enabling peer access");
    return true;
}

void Device::wait() const
{
    m_api.check(m_api.synchronize(stream()), "Waiting for the GPU");
}

Handle Device::allocate(std::size_t bytes) const
{
    void *memory = nullptr;
    select();
    m_api.check(m_api.allocate(&memory, bytes), "Allocating " + std::to_string(bytes) + " bytes");
    return {memory, m_api.release};
}

Handle Device::allocateHost(std::size_t bytes) const
{
    constexpr unsigned cudaMapped = 2;
    void *memory = nullptr;
    select();
    m_api.check(
        m_api.allocateHost(&memory, bytes, m_context ? cudaMapped : constants::mappedCoherent),
        "Pinning " + std::to_string(bytes) + " bytes");
    return {memory, m_api.releaseHost};
}

Handle Device::createEvent() const
{
    void *event = nullptr;
    select();
    m_api.check(m_api.createEvent(&event, 0), "Making an event");
    return {event, m_api.destroyEvent};
}

Handle Device::load(const std::string &code) const
{
    void *module = nullptr;
    select();
    m_api.check(m_api.loadModule(&module, code.data()), "Loading the code object");
    return {module, m_api.unloadModule};
}

void *Device::findKernel(const Handle &module, const std::string &name) const
{
    void *kernel = nullptr;
    select();
    m_api.check(m_api.findKernel(&kernel, module.get(), name.c_str()),
                "Looking for the extern \"C\" kernel " + name);
    return kernel;
}

} // namespace benchtrail::hip
