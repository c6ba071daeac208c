#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

class QFileDevice;

namespace benchtrail {

/// New contents that are safely on the disk, but not yet in the file's place. Unless they are
/// committed, no trace of them stays. Every failure is a MachineError.
class StagedFile
{
public:
    /// Links to the file and its permissions are kept. A device or a pipe is written at once.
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
