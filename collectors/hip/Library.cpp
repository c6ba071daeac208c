#include "collectors/hip/Library.h"

#include "collectors/hip/Failure.h"
#include "collectors/hip/Sysfs.h"

#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <sstream>

namespace benchtrail::hip {

namespace {

/// Python wheels of ROCm install its libraries in a Python environment, where the dynamic linker
/// does not look.
void addFoldersOfWheels(std::vector<std::string> &folders)
{
    std::istringstream path(environment("PATH"));
    for (std::string programs; std::getline(path, programs, ':');) {
        if (!std::filesystem::path(programs).is_absolute())
            continue;
        for (const std::filesystem::path &python : entriesOf(programs + "/../lib")) {
            for (const char *packages : {"site-packages", "dist-packages"}) {
                if (python.filename().string().starts_with("python3"))
                    folders.push_back(python / packages / "_rocm_sdk_core/lib/");
            }
        }
    }
}

std::vector<std::string> candidates(const std::vector<std::string> &names)
{
    std::vector<std::string> folders;
    if (const std::string rocm = environment("ROCM_PATH"); !rocm.empty())
        folders.push_back(rocm + "/lib/");
    // An active Python environment comes before the system, whose HIP may be too old for the GPU.
    addFoldersOfWheels(folders);
    folders.emplace_back(); // the dynamic linker's own path
    if (const std::string cuda = environment("CUDA_PATH"); !cuda.empty())
        folders.push_back(cuda + "/lib64/");
    folders.insert(folders.end(), {"/opt/rocm/lib/", "/usr/local/cuda/lib64/"});
    std::vector<std::string> paths;
    for (const std::string &folder : folders) {
        for (const std::string &name : names) {
            std::error_code unreadable;
            if (name.starts_with('/'))
                paths.push_back(name);
            else if (folder.empty() || std::filesystem::exists(folder + name, unreadable))
                paths.push_back(folder + name);
        }
    }
    return paths;
}

} // namespace

std::string environment(const char *variable)
{
    const char *value = std::getenv(variable);
    return value ? value : "";
}

Library::Library(const char *variable, const std::vector<std::string> &names,
                 const std::string &remedy)
{
    const std::string named = environment(variable);
    std::string cause;
    for (const std::string &path : named.empty() ? candidates(names) : std::vector{named}) {
        m_handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        m_path = path;
        if (m_handle)
            return;
        // The error of a library that exists but lacks a dependency is more useful than "not
        // found".
        const std::string error = dlerror();
        if (cause.empty() || !error.starts_with(path))
            cause = error;
    }
    throw Failure(Exit::MachineLacks,
                  cause + ". " + remedy + ", or name the library in " + variable + ".");
}

std::string Library::fileName() const
{
    link_map *loaded = nullptr;
    std::error_code missing;
    const bool isKnown = dlinfo(m_handle, RTLD_DI_LINKMAP, static_cast<void *>(&loaded)) == 0;
    return std::filesystem::weakly_canonical(isKnown ? loaded->l_name : m_path, missing).filename();
}

void *Library::find(const std::string &symbol) const
{
    return dlsym(m_handle, symbol.c_str());
}

void Library::failToFind(const std::string &symbol) const
{
    throw Failure(Exit::MachineLacks, m_path + " lacks " + symbol
                                          + ". Install ROCm 5.2 or later, or CUDA 11.4 or later.");
}

} // namespace benchtrail::hip
