#pragma once

#include <memory>
#include <string>
#include <vector>

namespace benchtrail::hip {

enum class Backend { Hip, Cuda };

/// A shared library that was loaded at run time. It is never unloaded: GPU runtimes keep threads.
class Library
{
public:
    /// Loads the file that the environment variable names, else the first of the names that the
    /// linker or a toolkit's folder has. `remedy` ends the message if there is none.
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
    /// Of the file that was loaded, behind all links, such as libhiprtc.so.6.3.60303.
    std::string fileName() const;

private:
    void *find(const std::string &symbol) const;
    [[noreturn]] void failToFind(const std::string &symbol) const;

    void *m_handle = nullptr;
    std::string m_path;
};

/// Owns a handle of the runtime, with the call that frees it.
using Handle = std::unique_ptr<void, int (*)(void *)>;

/// Empty if it is not set.
std::string environment(const char *variable);

} // namespace benchtrail::hip
