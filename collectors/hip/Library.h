#pragma once

#include <memory>
#include <string>
#include <vector>

namespace benchtrail::hip {

enum class Backend { Hip, Cuda };

/// A shared library loaded at run time. It is never unloaded, because GPU runtimes keep threads
/// running.
class Library
{
public:
    /// Loads the file that the environment variable names. If that is not set, loads the first of
    /// `names` found by the dynamic linker or in a toolkit's folder. With none, throws a Failure
    /// whose message includes `remedy`.
    Library(const char *variable, const std::vector<std::string> &names, const std::string &remedy);

    template <typename Function>
    bool bindIfPresent(Function *&function, const std::string &symbol) const
    {
        function = reinterpret_cast<Function *>(find(symbol));
        return function != nullptr;
    }

    template <typename Function>
    void bind(Function *&function, const std::string &symbol) const
    {
        if (!bindIfPresent(function, symbol))
            failToFind(symbol);
    }

    const std::string &path() const { return m_path; }
    /// The name of the loaded file with symbolic links resolved, such as libhiprtc.so.6.3.60303.
    std::string fileName() const;

private:
    void *find(const std::string &symbol) const;
    [[noreturn]] void failToFind(const std::string &symbol) const;

    void *m_handle = nullptr;
    std::string m_path;
};

/// Owns a handle of the runtime, with the call that frees it.
using Handle = std::unique_ptr<void, int (*)(void *)>;

/// The value of an environment variable, or an empty string.
std::string environment(const char *variable);

} // namespace benchtrail::hip
