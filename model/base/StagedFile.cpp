#include "model/base/StagedFile.h"

#include "model/base/Error.h"

#include <QFile>
#include <QSaveFile>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

namespace benchtrail {
namespace fs = std::filesystem;

StagedFile::StagedFile(fs::path path, std::string_view contents) : m_path(std::move(path))
{
    struct stat old = {};
    const bool exists = stat(m_path.c_str(), &old) == 0;
    // Renaming over /dev/null or a pipe would destroy it.
    const bool isReplaced = !exists || S_ISREG(old.st_mode);
    // Resolve links here: Qt resolves a link's ".." as text, which is wrong below a linked folder.
    const QString name =
        QFile::decodeName((exists && isReplaced ? fs::canonical(m_path) : m_path).c_str());
    if (isReplaced)
        m_file = std::make_unique<QSaveFile>(name);
    else
        m_file = std::make_unique<QFile>(name);

    // QSaveFile::commit() ignores a failure to write its buffer and a failure to sync, so the file
    // is unbuffered and synced here.
    const auto size = static_cast<qint64>(contents.size());
    if (!m_file->open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        fail(m_file->errorString().toStdString());
    // Qt gives no error text for a partial write, so errno is used.
    if (m_file->write(contents.data(), size) != size || !m_file->flush())
        fail(std::generic_category().message(errno));
    if (!isReplaced)
        return;
    const int descriptor = m_file->handle();
    if (exists) {
        // Only root can set another owner, and some file systems have neither owners nor modes, so
        // failures are ignored.
        if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
            std::ignore = fchown(descriptor, geteuid(), old.st_gid);
        fchmod(descriptor, old.st_mode & ALLPERMS);
    }
    if (fsync(descriptor) != 0 && errno != EINVAL)
        fail(std::generic_category().message(errno));
}

StagedFile::StagedFile(StagedFile &&) noexcept = default;
StagedFile::~StagedFile() = default;

void StagedFile::commit()
{
    if (auto *file = qobject_cast<QSaveFile *>(m_file.get()); file && !file->commit())
        fail(file->errorString().toStdString());
}

void StagedFile::fail(std::string_view reason) const
{
    throw MachineError(fmt::format("{}: cannot be written: {}", m_path.string(), reason));
}

} // namespace benchtrail
