#include "collectors/hip/Api.h"
#include "tests/collectors/double/Faults.h"
#include "tests/collectors/double/Fibers.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <list>
#include <optional>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

// Stands in for the HIP runtime, so that the real kernels and the real worker run with no GPU.
// A stream does its work only when it is waited for, so a missing wait shows too.

using namespace benchtrail::test;

namespace {

using Work = std::vector<std::function<void()>>;
using Event = std::chrono::steady_clock::time_point;

struct Stream
{
    Work queued;
    std::optional<Work> captured;

    int add(std::function<void()> work)
    {
        (captured ? *captured : queued).push_back(std::move(work));
        return 0;
    }
};

struct Kernel
{
    std::string name;
    void (*call)(void **);
    void (*save)(void **, unsigned long long *);
    Place *place;
};

struct Module
{
    int file;
    void *library;
    std::list<Kernel> kernels;
};

constexpr int invalidValue = 1;
constexpr int notFound = 500;
constexpr int launchFailure = 719;
constexpr std::size_t mostArguments = 16;

template <typename T, typename Value>
int set(T *out, const Value &value)
{
    *out = value;
    return 0;
}

template <typename T>
int destroy(T *object)
{
    delete object;
    return 0;
}

int gpuCount()
{
    const char *count = std::getenv("DOUBLE_GPUS");
    return count ? std::atoi(count) : 1;
}

} // namespace

extern "C" {

const char *benchtrailImitationName()
{
    return "cpu-double";
}
const char *hipGetErrorName(int error)
{
    return error == launchFailure ? "hipErrorLaunchFailure" : "hipError";
}
int hipInit(unsigned)
{
    return hasFault("no-gpu") ? benchtrail::hip::constants::noDevice : 0;
}
int hipRuntimeGetVersion(int *version)
{
    return set(version, 0);
}
int hipGetDeviceCount(int *count)
{
    return set(count, gpuCount());
}
int hipSetDevice(int gpu)
{
    return gpu < gpuCount() ? 0 : invalidValue;
}
int hipDeviceGetName(char *name, int size, int)
{
    const char *given = std::getenv("DOUBLE_NAME");
    return std::snprintf(name, static_cast<std::size_t>(size), "%s",
                         given ? given : "CPU double, no GPU")
           < 0;
}
int hipDeviceGetPCIBusId(char *id, int size, int gpu)
{
    return std::snprintf(id, static_cast<std::size_t>(size), "0000:F%X:00.0", gpu) < 0;
}
int hipGetDevicePropertiesR0600(char *properties, int)
{
    return std::snprintf(properties + benchtrail::hip::constants::archNameOffset, 256, "double")
           < 0;
}
int hipDeviceGetAttribute(int *value, int attribute, int)
{
    return set(value, attribute == benchtrail::hip::constants::clockAttribute ? 2'000'000 : 1);
}
int hipDeviceTotalMem(std::size_t *bytes, int)
{
    return set(bytes, std::size_t{6} << 20U);
}
int hipDeviceCanAccessPeer(int *can, int, int)
{
    return set(can, 1);
}
int hipDeviceEnablePeerAccess(int, unsigned)
{
    return 0;
}

int hipMalloc(void **memory, std::size_t bytes)
{
    return set(memory, std::malloc(bytes));
}
int hipHostMalloc(void **memory, std::size_t bytes, unsigned)
{
    return hipMalloc(memory, bytes);
}
int hipHostGetDevicePointer(void **mapped, void *memory, unsigned)
{
    return set(mapped, memory);
}

int hipFree(void *memory)
{
    std::free(memory);
    return 0;
}

int hipHostFree(void *memory)
{
    return hipFree(memory);
}
int hipMemcpyDtoDAsync(void *to, void *from, std::size_t bytes, Stream *stream)
{
    return stream->add([=] { std::memcpy(to, from, bytes); });
}
int hipMemcpyHtoDAsync(void *to, void *from, std::size_t bytes, Stream *stream)
{
    return hipMemcpyDtoDAsync(to, from, bytes, stream);
}
int hipMemcpyDtoHAsync(void *to, void *from, std::size_t bytes, Stream *stream)
{
    return hipMemcpyDtoDAsync(to, from, bytes, stream);
}
int hipMemsetD8Async(void *to, unsigned char value, std::size_t bytes, Stream *stream)
{
    return stream->add([=] { std::memset(to, value, bytes); });
}

int hipStreamCreateWithFlags(Stream **stream, unsigned)
{
    return set(stream, new Stream);
}
int hipStreamDestroy(Stream *stream)
{
    return destroy(stream);
}

int hipStreamSynchronize(Stream *stream)
{
    for (const auto &work : std::exchange(stream->queued, {}))
        work();
    return 0;
}

int hipEventCreateWithFlags(Event **event, unsigned)
{
    return set(event, new Event);
}
int hipEventDestroy(Event *event)
{
    return destroy(event);
}
int hipEventRecord(Event *event, Stream *stream)
{
    return stream->add([event] { *event = std::chrono::steady_clock::now(); });
}
int hipEventElapsedTime(float *milliseconds, Event *start, Event *stop)
{
    return set(milliseconds, std::chrono::duration<float, std::milli>(*stop - *start).count());
}

int hipStreamBeginCapture(Stream *stream, int)
{
    return set(&stream->captured, Work());
}
int hipStreamEndCapture(Stream *stream, Work **graph)
{
    return set(graph, new Work(*std::exchange(stream->captured, {})));
}
int hipGraphInstantiateWithFlags(Work **instance, Work *graph, unsigned long long)
{
    return set(instance, new Work(*graph));
}
int hipGraphDestroy(Work *graph)
{
    return destroy(graph);
}
int hipGraphExecDestroy(Work *instance)
{
    return destroy(instance);
}

int hipGraphLaunch(Work *instance, Stream *stream)
{
    stream->queued.insert(stream->queued.end(), instance->begin(), instance->end());
    return 0;
}

int hipModuleLoadData(Module **module, const char *code)
{
    std::size_t size = 0;
    std::memcpy(&size, code, sizeof size);
    const int file = memfd_create("kernels", MFD_CLOEXEC);
    if (write(file, code + sizeof size, size) < 0)
        return invalidValue;
    void *library = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_NOW);
    return library ? set(module, new Module{file, library}) : invalidValue;
}

int hipModuleUnload(Module *module)
{
    dlclose(module->library);
    close(module->file);
    return destroy(module);
}

int hipModuleGetFunction(Kernel **kernel, Module *module, const char *name)
{
    void *call = dlsym(module->library, (std::string("call_") + name).c_str());
    if (!call)
        return notFound;
    void *save = dlsym(module->library, (std::string("save_") + name).c_str());
    module->kernels.push_back({name, reinterpret_cast<decltype(Kernel::call)>(call),
                               reinterpret_cast<decltype(Kernel::save)>(save),
                               static_cast<Place *>(dlsym(module->library, "place"))});
    return set(kernel, &module->kernels.back());
}

int hipModuleLaunchKernel(Kernel *kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                          unsigned blockX, unsigned blockY, unsigned blockZ, unsigned,
                          Stream *stream, void **arguments, void **)
{
    if (hasFault("error:" + kernel->name))
        return launchFailure;
    if (blockX * blockY * blockZ > 1024)
        return invalidValue;
    std::array<unsigned long long, mostArguments> values{};
    kernel->save(arguments, values.data());
    return stream->add([=]() mutable {
        if (hasFault("crash:" + kernel->name)) {
            std::fputs("Memory access fault, as injected\n", stderr);
            std::raise(SIGKILL);
        }
        while (hasFault("hang:" + kernel->name))
            pause();
        std::array<void *, mostArguments> places{};
        for (std::size_t i = 0; i < mostArguments; ++i)
            places.at(i) = &values.at(i);
        kernel->place->gridSize = {gridX, gridY, gridZ};
        kernel->place->blockSize = {blockX, blockY, blockZ};
        runGrid(*kernel->place, [&] { kernel->call(places.data()); });
    });
}

} // extern "C"
