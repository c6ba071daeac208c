#pragma once

#include <cstdint>
#include <filesystem>

namespace benchtrail {

/// Keeps a collection's compiled modules, so that its stored commands can be run again. The
/// destructor deletes the modules of the oldest finished collections, until the rest fit in
/// `mostBytes`.
class KeptModules
{
public:
    static constexpr std::uintmax_t usualBytes = std::uintmax_t{2} << 30U;

    explicit KeptModules(const std::filesystem::path &rawFolder,
                         std::uintmax_t mostBytes = usualBytes);
    KeptModules(const KeptModules &) = delete;
    KeptModules &operator=(const KeptModules &) = delete;
    ~KeptModules();

    const std::filesystem::path &folder() const { return m_folder; }

private:
    void prune() const;

    std::filesystem::path m_folder;
    std::uintmax_t m_mostBytes;
};

} // namespace benchtrail
