#pragma once

#include "model/base/Progress.h"

#include <filesystem>

namespace benchtrail {

/// An exclusive lock that makes processes and threads take turns at editing a folder's files. The
/// lock is on the folder itself, because an edit replaces the files and a lock file would litter
/// the user's checkout.
class FolderLock
{
public:
    /// Waits for the lock, and throws MachineError after a minute. If the folder cannot be opened
    /// or its file system has no locks, the caller goes on without one.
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
