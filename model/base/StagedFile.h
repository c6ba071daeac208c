#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

class QFileDevice;

namespace benchtrail {

/// A file's new contents, written and synced to a temporary file. commit() moves them into place;
/// without a commit, the temporary file is removed. Every failure throws MachineError.
class StagedFile
{
public:
    /// Symbolic links to the file keep working, and its permissions are kept. A device or a pipe
    /// cannot be staged, and is written at once.
    StagedFile(std::filesystem::path path, std::string_view contents);
    StagedFile(StagedFile &&) noexcept;
    ~StagedFile();

    void commit();

private:
    [[noreturn]] void fail(std::string_view reason) const;

    std::filesystem::path m_path;
    std::unique_ptr<QFileDevice> m_file;
};

} // namespace benchtrail
