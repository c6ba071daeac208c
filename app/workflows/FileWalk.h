#pragma once

#include "importers/RunReader.h"
#include "model/Progress.h"

#include <filesystem>
#include <functional>

namespace benchtrail {

/// Reads files into runs, and keeps count of those that gave none.
class FileWalk
{
public:
    using Receiver = std::function<void(std::vector<Run>)>;

    FileWalk(Mapping mapping, Receiver receive, Warnings &warnings);

    /// A folder, a file, or "-". Throws InputError for a file that is named and gives no results.
    void readPath(const std::filesystem::path &path, Progress &progress);

    /// A file found among others: if it is damaged, that is a warning.
    void readAmongOthers(const std::function<InputFile()> &load);

    std::size_t skippedCount() const { return m_skipped; }
    std::size_t damagedCount() const { return m_damaged; }

private:
    RunReader m_reader;
    Receiver m_receive;
    Warnings &m_warnings;
    std::size_t m_skipped = 0;
    std::size_t m_damaged = 0;
};

} // namespace benchtrail
