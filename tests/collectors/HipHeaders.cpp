#include "collectors/hip/Api.h"

// Checks the worker's constants and signatures against HIP's own headers, where those are
// installed.
#if __has_include(<hip/hip_runtime_api.h>)
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>

#include <cstddef>

namespace constants = benchtrail::hip::constants;
using benchtrail::hip::Api;

/// Handles and enumerations travel as pointers and integers of the same size.
template <typename... Ours, typename... Theirs>
constexpr bool agree(int (*Api::*)(Ours...), hipError_t (*)(Theirs...))
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the size of the pointer is what is meant
    return ((sizeof(Ours) == sizeof(Theirs)) && ...);
}

static_assert(constants::clockAttribute == hipDeviceAttributeClockRate);
static_assert(constants::multiprocessorAttribute == hipDeviceAttributeMultiprocessorCount);
static_assert(constants::mappedCoherent == (hipHostMallocMapped | hipHostMallocCoherent));
static_assert(constants::nonBlockingStream == hipStreamNonBlocking);
static_assert(constants::noDevice == hipErrorNoDevice);
static_assert(constants::peerAccessEnabled == hipErrorPeerAccessAlreadyEnabled);
static_assert(offsetof(hipDeviceProp_t, gcnArchName)
              == (HIP_VERSION_MAJOR < 6 ? constants::archNameOffsetBefore6
                                        : constants::archNameOffset));
static_assert(agree(&Api::launch, hipModuleLaunchKernel));
static_assert(agree(&Api::attribute, hipDeviceGetAttribute));
static_assert(agree(&Api::totalMemory, hipDeviceTotalMem));
static_assert(agree(&Api::upload, hipMemcpyHtoDAsync));
static_assert(agree(&Api::download, hipMemcpyDtoHAsync));
static_assert(agree(&Api::copy, hipMemcpyDtoDAsync));
static_assert(agree(&Api::fill, hipMemsetD8Async));
static_assert(agree(&Api::elapsed, hipEventElapsedTime));
static_assert(agree(&Api::beginCapture, hipStreamBeginCapture));
static_assert(agree(&Api::instantiate, hipGraphInstantiateWithFlags));
#endif
