#pragma once

#include "collectors/hip/Library.h"

#include <cstddef>

namespace benchtrail::hip {

/// Numbers from HIP's headers, which the worker is built without.
namespace constants {
inline constexpr int clockAttribute = 5;
inline constexpr int multiprocessorAttribute = 63;
inline constexpr unsigned mappedCoherent = 0x40000002;
inline constexpr unsigned nonBlockingStream = 1;
inline constexpr int noDevice = 100;
inline constexpr int peerAccessEnabled = 704;
inline constexpr std::size_t archNameOffsetBefore6 = 396;
inline constexpr std::size_t archNameOffset = 1160;
} // namespace constants

/// The calls that HIP and CUDA's driver API share. Each returns 0 or an error.
struct Api
{
    explicit Api(Backend wanted);

    /// Throws a Failure that names the action and the error.
    void check(int error, const std::string &action) const;
    std::string nameOfError(int error) const;

    Backend backend;
    Library library;

    int (*init)(unsigned) = nullptr;
    int (*version)(int *) = nullptr;
    int (*deviceCount)(int *) = nullptr;
    int (*deviceName)(char *, int, int) = nullptr;
    int (*pciAddress)(char *, int, int) = nullptr;
    int (*attribute)(int *, int, int) = nullptr;
    int (*totalMemory)(std::size_t *, int) = nullptr;
    int (*canAccessPeer)(int *, int, int) = nullptr;
    int (*allocate)(void **, std::size_t) = nullptr;
    int (*release)(void *) = nullptr;
    int (*allocateHost)(void **, std::size_t, unsigned) = nullptr;
    int (*releaseHost)(void *) = nullptr;
    int (*mapHost)(void **, void *, unsigned) = nullptr;
    int (*upload)(void *, void *, std::size_t, void *) = nullptr;
    int (*download)(void *, void *, std::size_t, void *) = nullptr;
    int (*copy)(void *, void *, std::size_t, void *) = nullptr;
    int (*fill)(void *, unsigned char, std::size_t, void *) = nullptr;
    int (*createStream)(void **, unsigned) = nullptr;
    int (*destroyStream)(void *) = nullptr;
    int (*synchronize)(void *) = nullptr;
    int (*createEvent)(void **, unsigned) = nullptr;
    int (*destroyEvent)(void *) = nullptr;
    int (*record)(void *, void *) = nullptr;
    int (*elapsed)(float *, void *, void *) = nullptr;
    int (*loadModule)(void **, const void *) = nullptr;
    int (*unloadModule)(void *) = nullptr;
    int (*findKernel)(void **, void *, const char *) = nullptr;
    int (*launch)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                  void *, void **, void **) = nullptr;
    int (*beginCapture)(void *, int) = nullptr;
    int (*endCapture)(void *, void **) = nullptr;
    int (*instantiate)(void **, void *, unsigned long long) = nullptr;
    int (*launchGraph)(void *, void *) = nullptr;
    int (*destroyGraph)(void *) = nullptr;
    int (*destroyInstance)(void *) = nullptr;

    // Only HIP has these.
    int (*setDevice)(int) = nullptr;
    int (*enablePeer)(int, unsigned) = nullptr;
    int (*properties)(void *, int) = nullptr;
    const char *(*hipErrorName)(int) = nullptr;
    std::size_t archNameOffset = constants::archNameOffset;
    /// Exported by a library that only imitates HIP, such as the tests' CPU double. The name keeps
    /// its results apart from those of a real GPU.
    const char *(*imitationName)() = nullptr;

    // Only CUDA has these.
    int (*retainContext)(void **, int) = nullptr;
    int (*setContext)(void *) = nullptr;
    int (*enablePeerContext)(void *, unsigned) = nullptr;
    int (*cudaErrorName)(int, const char **) = nullptr;
};

} // namespace benchtrail::hip
