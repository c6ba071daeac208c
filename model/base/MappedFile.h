#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

class QFile;

namespace benchtrail {

/// A memory-mapped file of any size. Its pages are read only when they are accessed.
class MappedFile
{
public:
    /// Throws InputError with the path and the system's reason.
    explicit MappedFile(const std::filesystem::path &path);
    ~MappedFile();

    std::string_view bytes() const { return m_bytes; }

private:
    std::unique_ptr<QFile> m_file;
    std::string_view m_bytes;
};

} // namespace benchtrail
