#pragma once

#include "model/base/Progress.h"

#include <filesystem>

namespace benchtrail {

/// Makes processes and threads take turns at editing the files of a folder. The folder itself is
/// locked, since its files are replaced and a lock file would litter a checkout.
class FolderLock
{
public:
    /// Throws MachineError after a minute of waiting. A folder that cannot be locked is not.
    FolderLock(const std::filesystem::path &folder, Progress &progress);

private:
    struct Descriptor
    {
        explicit Descriptor(int opened) : number(opened) {}
        Descriptor(const Descriptor &) = delete;
        Descriptor &operator=(const Descriptor &) = delete;
        ~Descriptor();

        int number;
    };
    Descriptor m_folder;
};

/// The folder that holds the file, once links are followed.
std::filesystem::path realFolderOf(const std::filesystem::path &file);

} // namespace benchtrail
