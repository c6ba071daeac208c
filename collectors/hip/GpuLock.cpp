#include "collectors/hip/GpuLock.h"

#include "collectors/hip/Failure.h"
#include "collectors/hip/Library.h"
#include "collectors/hip/Timing.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <functional>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace benchtrail::hip {

namespace {

int openLockFile(const std::string &address)
{
    // Not TMPDIR, which differs between users and between jobs.
    const std::string folder = environment("BENCHTRAIL_LOCK_FOLDER");
    const std::string path =
        (folder.empty() ? "/tmp" : folder) + "/benchtrail-gpu-" + address + ".lock";
    // Linux refuses O_CREAT on another user's file in /tmp.
    int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW);
    if (file < 0 && (file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CREAT, 0444)) >= 0)
        fchmod(file, 0444);
    if (file < 0)
        throw Failure(Exit::MachineLacks,
                      path + ": " + std::strerror(errno)
                          + ". Set BENCHTRAIL_LOCK_FOLDER to a folder that all users can write.");
    return file;
}

/// A launch marks the lock file as its own by locking one byte, at an offset hashed from the
/// launch's id. Its other ranks can test for that byte.
struct flock markOf(const std::string &launch, short type)
{
    return {.l_type = type,
            .l_whence = SEEK_SET,
            .l_start = static_cast<off_t>(std::hash<std::string>()(launch) >> 2U),
            .l_len = 1};
}

bool isHeldBy(const std::string &launch, int file)
{
    struct flock mark = markOf(launch, F_WRLCK);
    return !launch.empty() && fcntl(file, F_OFD_GETLK, &mark) == 0 && mark.l_type != F_UNLCK;
}

/// Turns the lock into a shared one and marks it. Other collectors still cannot take it
/// exclusively, and it lasts until the last rank ends.
void shareWith(const std::string &launch, int file)
{
    struct flock mark = markOf(launch, F_RDLCK);
    flock(file, LOCK_SH);
    fcntl(file, F_OFD_SETLK, &mark);
}

} // namespace

GpuLock::GpuLock(std::vector<std::string> pciAddresses, double waitSeconds,
                 const std::string &launch)
    : GpuLock()
{
    // Everyone locks in the same order, or two collectors that want several GPUs could deadlock.
    std::ranges::sort(pciAddresses);
    pciAddresses.erase(std::unique(pciAddresses.begin(), pciAddresses.end()), pciAddresses.end());
    const double end = secondsNow() + waitSeconds;
    for (const std::string &address : pciAddresses) {
        m_files.push_back(openLockFile(address));
        while (flock(m_files.back(), LOCK_EX | LOCK_NB) != 0) {
            m_isFirst = !isHeldBy(launch, m_files.back());
            if (!m_isFirst)
                break;
            if (secondsNow() > end)
                throw Failure(Exit::GpuBusy,
                              "Another collector is timing on the GPU at " + address + ".");
            usleep(50'000);
        }
        if (!launch.empty())
            shareWith(launch, m_files.back());
    }
}

GpuLock::~GpuLock()
{
    for (const int file : m_files)
        close(file);
}

} // namespace benchtrail::hip
