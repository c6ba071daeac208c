#include "collectors/hip/Api.h"

#include "collectors/hip/Failure.h"

namespace benchtrail::hip {

namespace {

Library loadRuntime(Backend backend)
{
    if (backend == Backend::Cuda)
        return {"BENCHTRAIL_GPU_LIBRARY", {"libcuda.so.1"}, "Install NVIDIA's driver"};
    return {"BENCHTRAIL_GPU_LIBRARY",
            {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"},
            "Install ROCm's HIP runtime, set ROCM_PATH"};
}

} // namespace

Api::Api(Backend wanted) : backend(wanted), library(loadRuntime(wanted))
{
    const auto bind = [&](auto &function, const char *inHip, const char *inCuda) {
        if (const char *symbol = backend == Backend::Hip ? inHip : inCuda)
            library.bind(function, symbol);
    };
    bind(init, "hipInit", "cuInit");
    bind(version, "hipRuntimeGetVersion", "cuDriverGetVersion");
    bind(deviceCount, "hipGetDeviceCount", "cuDeviceGetCount");
    bind(deviceName, "hipDeviceGetName", "cuDeviceGetName");
    bind(pciAddress, "hipDeviceGetPCIBusId", "cuDeviceGetPCIBusId");
    bind(attribute, "hipDeviceGetAttribute", "cuDeviceGetAttribute");
    bind(totalMemory, "hipDeviceTotalMem", "cuDeviceTotalMem_v2");
    bind(canAccessPeer, "hipDeviceCanAccessPeer", "cuDeviceCanAccessPeer");
    bind(allocate, "hipMalloc", "cuMemAlloc_v2");
    bind(release, "hipFree", "cuMemFree_v2");
    bind(allocateHost, "hipHostMalloc", "cuMemHostAlloc");
    bind(releaseHost, "hipHostFree", "cuMemFreeHost");
    bind(mapHost, "hipHostGetDevicePointer", "cuMemHostGetDevicePointer_v2");
    bind(upload, "hipMemcpyHtoDAsync", "cuMemcpyHtoDAsync_v2");
    bind(download, "hipMemcpyDtoHAsync", "cuMemcpyDtoHAsync_v2");
    bind(copy, "hipMemcpyDtoDAsync", "cuMemcpyDtoDAsync_v2");
    bind(fill, "hipMemsetD8Async", "cuMemsetD8Async");
    bind(createStream, "hipStreamCreateWithFlags", "cuStreamCreate");
    bind(destroyStream, "hipStreamDestroy", "cuStreamDestroy_v2");
    bind(synchronize, "hipStreamSynchronize", "cuStreamSynchronize");
    bind(createEvent, "hipEventCreateWithFlags", "cuEventCreate");
    bind(destroyEvent, "hipEventDestroy", "cuEventDestroy_v2");
    bind(record, "hipEventRecord", "cuEventRecord");
    bind(elapsed, "hipEventElapsedTime", "cuEventElapsedTime");
    bind(loadModule, "hipModuleLoadData", "cuModuleLoadData");
    bind(unloadModule, "hipModuleUnload", "cuModuleUnload");
    bind(findKernel, "hipModuleGetFunction", "cuModuleGetFunction");
    bind(launch, "hipModuleLaunchKernel", "cuLaunchKernel");
    bind(beginCapture, "hipStreamBeginCapture", "cuStreamBeginCapture_v2");
    bind(endCapture, "hipStreamEndCapture", "cuStreamEndCapture");
    bind(instantiate, "hipGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags");
    bind(launchGraph, "hipGraphLaunch", "cuGraphLaunch");
    bind(destroyGraph, "hipGraphDestroy", "cuGraphDestroy");
    bind(destroyInstance, "hipGraphExecDestroy", "cuGraphExecDestroy");
    bind(setDevice, "hipSetDevice", nullptr);
    bind(enablePeer, "hipDeviceEnablePeerAccess", nullptr);
    bind(hipErrorName, "hipGetErrorName", nullptr);
    bind(retainContext, nullptr, "cuDevicePrimaryCtxRetain");
    bind(setContext, nullptr, "cuCtxSetCurrent");
    bind(enablePeerContext, nullptr, "cuCtxEnablePeerAccess");
    bind(cudaErrorName, nullptr, "cuGetErrorName");
    library.bindIfPresent(imitationName, "benchtrailImitationName");
    // In ROCm 6, hipGetDeviceProperties still fills the struct of ROCm 5, so the new name comes
    // first.
    if (backend == Backend::Hip
        && !library.bindIfPresent(properties, "hipGetDevicePropertiesR0600")) {
        library.bind(properties, "hipGetDeviceProperties");
        archNameOffset = constants::archNameOffsetBefore6;
    }
}

std::string Api::nameOfError(int error) const
{
    const char *name = nullptr;
    if (backend == Backend::Hip)
        name = hipErrorName(error);
    else
        cudaErrorName(error, &name);
    return std::string(name ? name : "error") + " (" + std::to_string(error) + ")";
}

void Api::check(int error, const std::string &action) const
{
    if (error != 0)
        throw Failure(Exit::Failed, action + " gave " + nameOfError(error));
}

} // namespace benchtrail::hip
