#include "tests/collectors/double/Faults.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <unistd.h>

// Imitates hiprtc with the host's C++ compiler. A code object is a length followed by a shared
// library of that length.

namespace {

constexpr const char *prelude = R"(
struct Extent { unsigned x, y, z; };
extern "C" { struct { Extent thread, block, blockSize, gridSize; void (*barrier)(); } place; }
#define threadIdx place.thread
#define blockIdx place.block
#define blockDim place.blockSize
#define gridDim place.gridSize
#define __global__
#define __device__ static
#define __shared__ static
extern "C" float expf(float), sqrtf(float), fmaxf(float, float);
struct Call { template <class... A> Call(void (*kernel)(A...), A... values) { kernel(values...); } };
template <class... A> void call(void (*kernel)(A...), void **next) { Call{kernel, *(A *)*next++...}; }
template <class... A> void save(void (*)(A...), void **next, unsigned long long *slot)
{ (__builtin_memcpy(slot++, *next++, sizeof(A)), ...); }
)";

struct Program
{
    std::string source;
    std::string log;
    std::string code;
};

std::string contentsOf(const std::string &file)
{
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

std::string entriesOf(const std::string &source)
{
    const std::string mark = "__global__ void ";
    std::string entries;
    for (std::size_t at = 0; (at = source.find(mark, at)) != std::string::npos;) {
        at += mark.size();
        const std::string name = source.substr(at, source.find('(', at) - at);
        entries.append("\nextern \"C\" void call_")
            .append(name)
            .append("(void **a) { call(")
            .append(name)
            .append(", a); }");
        entries.append("\nextern \"C\" void save_")
            .append(name)
            .append("(void **a, unsigned long long *s) { save(")
            .append(name)
            .append(", a, s); }");
    }
    return entries;
}

int tell(std::size_t *size, const std::string &bytes)
{
    *size = bytes.size();
    return 0;
}

int give(char *out, const std::string &bytes)
{
    bytes.copy(out, bytes.size());
    return 0;
}

} // namespace

extern "C" {

int hiprtcVersion(int *major, int *minor)
{
    *major = *minor = 0;
    return 0;
}

int hiprtcCreateProgram(Program **program, const char *source, const char *, int, const char **,
                        const char **)
{
    *program = new Program{source};
    return 0;
}

int hiprtcDestroyProgram(Program **program)
{
    delete *program;
    return 0;
}

int hiprtcCompileProgram(Program *program, int, const char **)
{
    std::string folder = std::filesystem::temp_directory_path() / "cpu-double-XXXXXX";
    if (!mkdtemp(folder.data()))
        return 1;
    std::ofstream(folder + "/kernels.cpp")
        << prelude << "#define __syncthreads() "
        << (benchtrail::test::hasFault("no-barriers") ? "" : "place.barrier()") << "\n#line 1\n"
        << program->source << entriesOf(program->source);
    const std::string command = "cd '" + folder
                                + "' && '" HOST_COMPILER
                                  "' -shared -fPIC -nostdlib   kernels.cpp -o code 2>log";
    const int status = std::system(command.c_str());
    program->log = contentsOf(folder + "/log");
    const std::string library = contentsOf(folder + "/code");
    const std::size_t size = library.size();
    program->code = std::string(reinterpret_cast<const char *>(&size), sizeof size) + library;
    std::filesystem::remove_all(folder);
    return status == 0 ? 0 : 6;
}

int hiprtcGetProgramLogSize(Program *program, std::size_t *size)
{
    return tell(size, program->log);
}
int hiprtcGetProgramLog(Program *program, char *log)
{
    return give(log, program->log);
}
int hiprtcGetCodeSize(Program *program, std::size_t *size)
{
    return tell(size, program->code);
}
int hiprtcGetCode(Program *program, char *code)
{
    return give(code, program->code);
}

} // extern "C"
