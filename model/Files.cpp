#include "model/Files.h"

#include "model/Error.h"

#include <QFile>
#include <QSaveFile>
#include <QStringDecoder>
#include <QTemporaryDir>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace benchtrail {
namespace {

QString qtPath(const std::filesystem::path &path)
{
    return QFile::decodeName(path.c_str());
}

std::string decoded(std::string_view bytes, QStringDecoder::Encoding encoding)
{
    QStringDecoder decoder(encoding);
    return QString(decoder(QByteArrayView(bytes))).toStdString();
}

bool isUtf16(std::string_view bytes)
{
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

} // namespace

std::string readFile(const std::filesystem::path &path)
{
    QFile file(qtPath(path));
    std::string bytes;
    if (file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        bytes.reserve(static_cast<std::size_t>(file.size()));
        std::array<char, 65536> block; // in blocks, because a pipe has no size
        qint64 length = 0;
        while ((length = file.read(block.data(), block.size())) > 0)
            bytes.append(block.data(), static_cast<std::size_t>(length));
        if (length == 0)
            return bytes;
    }
    throw InputError(fmt::format("{}: {}", path.string(), file.errorString().toStdString()));
}

void writeFile(const std::filesystem::path &path, std::string_view contents)
{
    QSaveFile file(qtPath(path));
    const auto size = static_cast<qint64>(contents.size());
    if (!file.open(QIODevice::WriteOnly) || file.write(contents.data(), size) != size
        || !file.commit()) {
        throw MachineError(fmt::format("{}: cannot be written: {}", path.string(),
                                       file.errorString().toStdString()));
    }
}

bool looksBinary(std::string_view bytes)
{
    return !isUtf16(bytes) && bytes.substr(0, 1024).find('\0') != std::string_view::npos;
}

std::string decodeText(std::string bytes)
{
    if (isUtf16(bytes))
        return decoded(bytes, QStringDecoder::Utf16);
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (looksBinary(bytes) || QByteArrayView(bytes).isValidUtf8())
        return bytes;
    return decoded(bytes, QStringDecoder::Latin1);
}

ScratchFolder::ScratchFolder()
{
    QTemporaryDir folder(QDir::tempPath() + "/benchtrail-XXXXXX");
    if (!folder.isValid())
        throw MachineError("Cannot make a temporary folder: " + folder.errorString().toStdString());
    folder.setAutoRemove(false);
    m_path = QFile::encodeName(folder.path()).toStdString();
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

} // namespace benchtrail
