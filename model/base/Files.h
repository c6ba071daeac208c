#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace benchtrail {

/// Throws InputError with the path and the system's reason.
std::string readFile(const std::filesystem::path &path);

/// Replaces the file in one step, so that a crash leaves the old contents or the new.
void writeFile(const std::filesystem::path &path, std::string_view contents);

/// Appends without replacing the file, for files that several steps of a CI job write to. Throws
/// std::system_error.
void appendToFile(const std::filesystem::path &path, std::string_view contents);

/// True if the first kilobyte contains a null byte and the text is not UTF-16.
bool looksBinary(std::string_view bytes);

/// Converts a file's bytes to UTF-8. The input may be UTF-8 (with or without a byte order mark) or
/// UTF-16 with a byte order mark. Other text is read as Latin-1, and binary data is not converted.
std::string decodeText(std::string bytes);

struct DecodedText
{
    std::string text;
    /// Set if the text had to be read as Latin-1: the number of the first line that is not UTF-8.
    std::optional<std::size_t> faultyLine;
};
DecodedText decodeTextWithFault(std::string bytes);

/// Returns the file's size and modification time as text, to detect that the file was rewritten.
/// Empty if the file is missing.
std::string stampOf(const std::filesystem::path &path);
/// Returns up to `count` bytes. Empty if the path is not a regular file or cannot be read.
std::string firstBytesOf(const std::filesystem::path &path, std::size_t count);

/// Returns benchtrail's folder under the one that an XDG environment variable names. If the
/// variable is unset, `belowHome` gives its default, relative to the home folder.
std::filesystem::path userFolder(const char *variable, const char *belowHome);

/// The contents of a UTF-8 file that will be edited and written back. A missing file reads as
/// empty.
struct EditableText
{
    /// Throws InputError if the file has another encoding, since writing it back would change that.
    explicit EditableText(const std::filesystem::path &path);

    std::string byteOrderMark;
    std::string text;
};

/// A new temporary folder. The destructor removes it with all its contents.
class ScratchFolder
{
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder &) = delete;
    ScratchFolder &operator=(const ScratchFolder &) = delete;
    ~ScratchFolder();

    const std::filesystem::path &path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

} // namespace benchtrail
