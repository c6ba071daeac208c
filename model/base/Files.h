#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace benchtrail {

/// Throws InputError with the path and the system's reason.
std::string readFile(const std::filesystem::path &path);

/// Replaces the file in one step, so that a crash leaves the old contents or the new.
void writeFile(const std::filesystem::path &path, std::string_view contents);

/// For the files that a CI service collects from several steps. Throws std::system_error.
void appendToFile(const std::filesystem::path &path, std::string_view contents);

/// Judges by the first kilobyte.
bool looksBinary(std::string_view bytes);

/// UTF-8 from UTF-8 with or without a byte order mark, UTF-16, or Latin-1.
std::string decodeText(std::string bytes);

struct DecodedText
{
    std::string text;
    /// Where it was read as Latin-1, the first line that is not UTF-8.
    std::optional<std::size_t> faultyLine;
};
DecodedText decodeTextWithFault(std::string bytes);

/// The size and the time of a file, which differ once it was written again. Empty if it is missing.
std::string stampOf(const std::filesystem::path &path);
/// Empty if it cannot be read.
std::string firstBytesOf(const std::filesystem::path &path, std::size_t count);

/// benchtrail's folder below the one that an XDG variable names, or else below that one's default.
std::filesystem::path userFolder(const char *variable, const char *belowHome);

/// A UTF-8 file that is to be edited in place. One that is missing is empty.
struct EditableText
{
    /// Throws InputError for another encoding, which could not be kept.
    explicit EditableText(const std::filesystem::path &path);

    std::string byteOrderMark;
    std::string text;
};

/// A new temporary folder, removed with all that it holds.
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
