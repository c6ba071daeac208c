#include "collectors/hip/Compiler.h"

#include "collectors/hip/Failure.h"

namespace benchtrail::hip {

namespace {

Library loadCompiler(Backend backend, const std::string &runtime)
{
    if (backend == Backend::Cuda)
        return {"BENCHTRAIL_RTC_LIBRARY",
                {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so"},
                "Install the CUDA toolkit's NVRTC, set CUDA_PATH"};
    // Before ROCm 5.3, hiprtc is part of the runtime.
    std::vector<std::string> names = {"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5",
                                      "libhiprtc.so", "libamdhip64.so.5"};
    const std::string stem = "libamdhip64";
    if (const std::size_t place = runtime.rfind(stem); place != std::string::npos)
        names.insert(names.begin(), std::string(runtime).replace(place, stem.size(), "libhiprtc"));
    return {"BENCHTRAIL_RTC_LIBRARY", names, "Install ROCm's hiprtc, set ROCM_PATH"};
}

} // namespace

Compiler::Compiler(Backend backend, const std::string &runtime)
    : m_backend(backend), m_library(loadCompiler(backend, runtime))
{
    const std::string prefix = backend == Backend::Hip ? "hiprtc" : "nvrtc";
    const std::string getCode = prefix + (backend == Backend::Hip ? "GetCode" : "GetCUBIN");
    m_library.bind(m_version, prefix + "Version");
    m_library.bind(m_create, prefix + "CreateProgram");
    m_library.bind(m_destroy, prefix + "DestroyProgram");
    m_library.bind(m_compile, prefix + "CompileProgram");
    m_library.bind(m_logSize, prefix + "GetProgramLogSize");
    m_library.bind(m_log, prefix + "GetProgramLog");
    m_library.bind(m_codeSize, getCode + "Size");
    m_library.bind(m_code, getCode);
}

std::string Compiler::compile(const std::string &source, const std::string &name,
                              const std::string &target) const
{
    void *program = nullptr;
    if (m_create(&program, source.c_str(), "kernels.hip", 0, nullptr, nullptr) != 0)
        throw Failure(Exit::Failed, m_library.path() + " could not create a program");
    const std::unique_ptr<void *, int (*)(void **)> owner(&program, m_destroy);
    const auto fetch = [&](auto sizeOf, auto get) {
        std::size_t size = 0;
        std::string bytes(sizeOf(program, &size) == 0 ? size : 0, '\0');
        return !bytes.empty() && get(program, bytes.data()) == 0 ? bytes : std::string();
    };

    const std::string option =
        (m_backend == Backend::Hip ? "--offload-arch=" : "--gpu-architecture=") + target;
    const char *options = option.c_str();
    std::string code = m_compile(program, 1, &options) == 0 ? fetch(m_codeSize, m_code) : "";
    if (code.empty()) {
        const std::string log = fetch(m_logSize, m_log);
        throw Failure(Exit::Failed, name + " does not compile for " + target + ": "
                                        + log.substr(0, log.find('\0')));
    }
    return code;
}

std::string Compiler::version() const
{
    int major = 0;
    int minor = 0;
    m_version(&major, &minor);
    return std::to_string(major) + "." + std::to_string(minor);
}

std::string Compiler::describe(const std::string &code) const
{
    if (code.empty())
        return {};
    if (m_backend == Backend::Cuda)
        return "NVRTC " + version();
    // The library's file name has ROCm's version, except in a wheel. Clang also writes its own
    // version into the code object.
    std::string text = m_library.fileName();
    if (const std::size_t start = code.find("clang version "); start != std::string::npos)
        text += ", " + code.substr(start, code.find('\0', start) - start);
    return text;
}

} // namespace benchtrail::hip
