#include "model/base/FolderLock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

namespace benchtrail {
namespace fs = std::filesystem;

FolderLock::FolderLock(const fs::path &folder, Progress &progress)
    : m_folder(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
{
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + std::chrono::minutes(1);
    // Poll, because a blocking flock() could neither be cancelled nor time out.
    while (flock(m_folder.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (Clock::now() > deadline)
            throw MachineError(
                folder.string()
                + ": another program has locked it. Try again when that program is done.");
        progress.advance("Waiting for another edit", 0, 0);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

FolderLock::Descriptor::~Descriptor()
{
    if (number >= 0)
        close(number);
}

fs::path realFolderOf(const fs::path &file)
{
    return fs::weakly_canonical(fs::absolute(file)).parent_path();
}

} // namespace benchtrail
