#include "model/base/MappedFile.h"

#include "model/base/Error.h"

#include <QFile>

namespace benchtrail {

MappedFile::MappedFile(const std::filesystem::path &path)
    : m_file(std::make_unique<QFile>(QFile::decodeName(path.c_str())))
{
    // Opening a pipe would wait for its writer.
    if (std::error_code missing;
        std::filesystem::exists(path, missing) && !std::filesystem::is_regular_file(path, missing))
        throw InputError(path.string() + ": this is not a regular file. Save it as one first.");
    const bool isOpen = m_file->open(QIODevice::ReadOnly);
    if (isOpen && m_file->size() == 0)
        return;
    // The mapping is private (copy-on-write), because some C libraries require writable bytes.
    const uchar *start = isOpen ? m_file->map(0, m_file->size(), QFile::MapPrivateOption) : nullptr;
    if (!start)
        throw InputError(path.string() + ": " + m_file->errorString().toStdString());
    m_bytes = {reinterpret_cast<const char *>(start), static_cast<std::size_t>(m_file->size())};
}

MappedFile::~MappedFile() = default;

} // namespace benchtrail
