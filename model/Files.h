#pragma once

#include <filesystem>
#include <string>

namespace benchtrail {

/// Throws InputError with the path and the system's reason.
std::string readFile(const std::filesystem::path &path);

/// Replaces the file in one step, so that a crash leaves the old contents or the new.
void writeFile(const std::filesystem::path &path, std::string_view contents);

/// Judges by the first kilobyte.
bool looksBinary(std::string_view bytes);

/// UTF-8 from UTF-8 with or without a byte order mark, UTF-16, or Latin-1.
std::string decodeText(std::string bytes);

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
