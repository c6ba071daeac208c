#include "model/base/Files.h"

#include "model/base/Error.h"
#include "model/base/Limits.h"
#include "model/base/StagedFile.h"

#include <QByteArrayView>
#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QString>
#include <QStringDecoder>
#include <QTemporaryDir>

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>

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
        checkFileSize(path.string(), static_cast<std::size_t>(file.size()));
        bytes.reserve(static_cast<std::size_t>(file.size()));
        std::array<char, 65536> block; // in blocks, because a pipe has no size
        qint64 length = 0;
        while ((length = file.read(block.data(), block.size())) > 0) {
            checkFileSize(path.string(), bytes.size() + static_cast<std::size_t>(length));
            bytes.append(block.data(), static_cast<std::size_t>(length));
        }
        if (length == 0)
            return bytes;
    }
    throw InputError(fmt::format("{}: {}", path.string(), file.errorString().toStdString()));
}

void writeFile(const std::filesystem::path &path, std::string_view contents)
{
    StagedFile(path, contents).commit();
}

void appendToFile(const std::filesystem::path &path, std::string_view contents)
{
    if (!(std::ofstream(path, std::ios::binary | std::ios::app) << contents).flush())
        throw std::system_error(errno, std::generic_category(), path.string());
}

bool looksBinary(std::string_view bytes)
{
    return !isUtf16(bytes) && bytes.substr(0, 1024).find('\0') != std::string_view::npos;
}

DecodedText decodeTextWithFault(std::string bytes)
{
    if (isUtf16(bytes))
        return {decoded(bytes, QStringDecoder::Utf16)};
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.erase(0, 3);
    if (looksBinary(bytes) || QByteArrayView(bytes).isValidUtf8())
        return {std::move(bytes)};
    const QString lossy = QString::fromStdString(bytes);
    const auto lineFeeds = lossy.left(lossy.indexOf(QChar::ReplacementCharacter)).count('\n');
    return {decoded(bytes, QStringDecoder::Latin1), static_cast<std::size_t>(lineFeeds) + 1};
}

std::string decodeText(std::string bytes)
{
    return decodeTextWithFault(std::move(bytes)).text;
}

std::string stampOf(const std::filesystem::path &path)
{
    struct stat status
    {
    };
    if (stat(path.c_str(), &status) != 0)
        return {};
    return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::string firstBytesOf(const std::filesystem::path &path, std::size_t count)
{
    std::error_code unreadable;
    QFile file(qtPath(path));
    // A pipe is not read here, since its bytes could not be read a second time.
    if (!std::filesystem::is_regular_file(path, unreadable)
        || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    return file.read(static_cast<qint64>(count)).toStdString();
}

std::filesystem::path userFolder(const char *variable, const char *belowHome)
{
    const std::filesystem::path named = qgetenv(variable).toStdString();
    return (named.empty() ? std::filesystem::path(QDir::homePath().toStdString()) / belowHome
                          : named)
           / "benchtrail";
}

EditableText::EditableText(const std::filesystem::path &path)
{
    const std::string bytes = std::filesystem::exists(path) ? readFile(path) : "";
    text = decodeText(bytes);
    if (!bytes.ends_with(text))
        throw InputError(path.string()
                         + ": it is not UTF-8, so it cannot be edited in place. Save it as UTF-8.");
    byteOrderMark = bytes.substr(0, bytes.size() - text.size());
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
