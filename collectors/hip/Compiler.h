#pragma once

#include "collectors/hip/Library.h"

#include <cstddef>

namespace benchtrail::hip {

/// hiprtc or NVRTC. It needs no GPU.
class Compiler
{
public:
    /// The compiler beside `runtime` is preferred, so that both come from one release.
    explicit Compiler(Backend backend, const std::string &runtime = {});

    /// Returns the code object. Throws a Failure with the compiler's log.
    std::string compile(const std::string &source, const std::string &name,
                        const std::string &target) const;
    /// The version that the library reports. For hiprtc that is 9.0 in every release.
    std::string version() const;
    /// The real name and version of the compiler that made `code`. Empty if `code` is.
    std::string describe(const std::string &code) const;

private:
    Backend m_backend;
    Library m_library;
    int (*m_version)(int *, int *) = nullptr;
    int (*m_create)(void **, const char *, const char *, int, const char **,
                    const char **) = nullptr;
    int (*m_destroy)(void **) = nullptr;
    int (*m_compile)(void *, int, const char **) = nullptr;
    int (*m_logSize)(void *, std::size_t *) = nullptr;
    int (*m_log)(void *, char *) = nullptr;
    int (*m_codeSize)(void *, std::size_t *) = nullptr;
    int (*m_code)(void *, char *) = nullptr;
};

} // namespace benchtrail::hip
