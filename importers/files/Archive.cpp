#include "importers/files/Archive.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/base/Time.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace benchtrail {

namespace {

struct ArchiveCloser
{
    void operator()(archive *reader) const { archive_read_free(reader); }
};

/// Switches the thread to UTF-8 while it exists. libarchive converts names to the thread's locale,
/// and drops those that the C locale cannot represent.
class Utf8Locale
{
public:
    Utf8Locale()
        : m_locale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), m_previous(uselocale(m_locale))
    {
    }
    Utf8Locale(const Utf8Locale &) = delete;
    Utf8Locale &operator=(const Utf8Locale &) = delete;
    ~Utf8Locale()
    {
        uselocale(m_previous);
        if (m_locale)
            freelocale(m_locale);
    }

private:
    locale_t m_locale;
    locale_t m_previous;
};

bool isHidden(std::string_view path)
{
    return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
        return (part.starts_with('.') && part != "..") || part == "__MACOSX";
    });
}

class Unpacker
{
public:
    Unpacker(const InputFile &outermost, const std::function<void(InputFile)> &receive)
        : m_receive(receive),
          m_room(std::max(limits::fileBytes, limits::archiveExpansion * outermost.bytes.size()))
    {
    }

    void unpack(const InputFile &file, int depth)
    {
        if (depth > limits::archiveDepth)
            throw InputError(fmt::format("{}: archives are nested more than {} deep.", file.name,
                                         limits::archiveDepth));
        const std::unique_ptr<archive, ArchiveCloser> reader(archive_read_new());
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
              archive_read_support_filter_xz, archive_read_support_filter_zstd,
              archive_read_support_format_tar, archive_read_support_format_zip_seekable,
              archive_read_support_format_raw})
            support(reader.get());
        check(archive_read_open_memory(reader.get(), file.bytes.data(), file.bytes.size()),
              reader.get(), file.name);
        while (archive_entry *entry = nextEntry(reader.get(), file.name)) {
            std::optional<InputFile> member = memberOf(file, reader.get(), entry);
            if (!member)
                continue;
            readContents(reader.get(), *member);
            if (isArchive(member->bytes) && isNamedLikeArchive(member->name))
                unpack(*member, depth + 1);
            else
                m_receive(std::move(*member));
        }
    }

private:
    static void check(la_ssize_t code, archive *reader, const std::string &name)
    {
        if (code >= ARCHIVE_WARN)
            return;
        const char *cause = archive_error_string(reader);
        throw InputError(fmt::format("{}: the archive is damaged: {}", name,
                                     cause ? cause : "it ends too soon"));
    }

    static archive_entry *nextEntry(archive *reader, const std::string &name)
    {
        const Utf8Locale locale;
        archive_entry *entry = nullptr;
        const int code = archive_read_next_header(reader, &entry);
        check(code, reader, name);
        return code == ARCHIVE_EOF ? nullptr : entry;
    }

    static std::optional<InputFile> memberOf(const InputFile &file, archive *reader,
                                             archive_entry *entry)
    {
        InputFile member{file.name,    file.path,          {},
                         file.time,    file.resultsCommit, file.commitInMessage,
                         file.wasMoved};
        if (archive_format(reader) == ARCHIVE_FORMAT_RAW) {
            if (archive_filter_count(reader) < 2)
                throw InputError(file.name + ": the archive is damaged; was its download cut off?");
            member.path = isNamedLikeArchive(file.path) ? file.path.substr(0, file.path.rfind('.'))
                                                        : file.path;
            return member;
        }
        const Utf8Locale locale;
        const char *written = archive_entry_pathname(entry);
        const std::string path = std::filesystem::path(decodeText(written ? written : "unnamed"))
                                     .lexically_normal()
                                     .relative_path()
                                     .string();
        if (archive_entry_filetype(entry) != AE_IFREG || isHidden(path))
            return std::nullopt;
        member.name = fmt::format("{}/{}", file.name, path);
        member.path = fmt::format("{}/{}", file.path, path);
        if (archive_entry_mtime(entry) > 0)
            member.time = Time::fromUnixSeconds(archive_entry_mtime(entry));
        return member;
    }

    void readContents(archive *reader, InputFile &member)
    {
        std::string block(1U << 16U, '\0');
        while (true) {
            const la_ssize_t length = archive_read_data(reader, block.data(), block.size());
            check(length < 0 ? ARCHIVE_FATAL : ARCHIVE_OK, reader, member.name);
            const auto size = static_cast<std::size_t>(length);
            if (size > m_room)
                throw InputError(
                    fmt::format("{}: the archive expands to more than {} times its size.",
                                member.name, limits::archiveExpansion));
            m_room -= size;
            checkFileSize(member.name, member.bytes.size() + size);
            member.bytes.append(block, 0, size);
            // Stop early in a binary file, such as a module or weights stored beside the results.
            if (size == 0 || (looksBinary(member.bytes) && !isNamedLikeArchive(member.name)))
                return;
        }
    }

    const std::function<void(InputFile)> &m_receive;
    std::size_t m_room;
};

} // namespace

bool isNamedLikeArchive(std::string_view name)
{
    const std::string lower = lowerCase(name);
    return std::ranges::any_of(std::array{".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst"},
                               [&](const char *ending) { return lower.ends_with(ending); });
}

bool isArchive(std::string_view bytes)
{
    constexpr std::size_t tarMagic = 257;
    return std::ranges::any_of(std::array{"PK\x03\x04", "PK\x05\x06", "\x1f\x8b",
                                          "\xfd"
                                          "7zXZ",
                                          "\x28\xb5\x2f\xfd"},
                               [&](const char *magic) { return bytes.starts_with(magic); })
           || (bytes.starts_with("BZh") && bytes.size() > 4 && isDigit(bytes[3])
               && (bytes[4] == '1' || bytes[4] == '\x17')) // the digit is bzip2's level
           || (looksBinary(bytes) && bytes.size() > tarMagic
               && bytes.substr(tarMagic).starts_with("ustar"));
}

void forEachMember(const InputFile &archive, const std::function<void(InputFile)> &receive)
{
    // Few files ask for a neighbour, so members are not kept. The archive is unpacked again on
    // demand.
    std::map<std::string, std::optional<std::string>> neighbours;
    const auto bytesAt = [&](const std::filesystem::path &path) {
        const auto [entry, isNew] = neighbours.try_emplace(path.lexically_normal().string());
        const std::function<void(InputFile)> keep = [found = entry](InputFile member) {
            if (member.path == found->first)
                found->second = std::move(member.bytes);
        };
        if (isNew)
            Unpacker(archive, keep).unpack(archive, 1);
        return entry->second;
    };
    const std::function<void(InputFile)> offer = [&](InputFile member) {
        member.readNeighbour = [&, folder = std::filesystem::path(member.path).parent_path()](
                                   const std::string &path) { return bytesAt(folder / path); };
        receive(std::move(member));
    };
    Unpacker(archive, offer).unpack(archive, 1);
}

} // namespace benchtrail
