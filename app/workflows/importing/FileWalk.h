#pragma once

#include "importers/RunReader.h"
#include "importers/SeenEntries.h"
#include "model/base/Error.h"
#include "model/base/OrderedWork.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Config.h"
#include "model/results/Mapping.h"
#include "model/results/Run.h"

#include <filesystem>
#include <functional>
#include <vector>

namespace benchtrail {

/// Parses files into runs on all cores, and passes the runs to a receiver in the order of the
/// files. It also counts the files that held no results.
class FileWalk
{
public:
    using Receiver = std::function<void(std::vector<Run>)>;

    struct Stage
    {
        const char *phase = "";
        std::size_t done = 0;
        std::size_t total = 0;
    };

    FileWalk(Mapping mapping, const Config &config, Receiver receive, Warnings &warnings,
             Progress &progress);

    /// Reads a folder, a file, an archive, a GPU binary, or standard input for "-". Throws
    /// InputError if a directly named file holds no results.
    void readPath(const std::filesystem::path &path);
    /// Queues a file that was found in a folder or a history. If it is damaged, that is only a
    /// warning. `load` runs on another thread, and is not called if the path shows that the file
    /// cannot hold results.
    void readAmongOthers(const std::string &path, std::function<InputFile()> load);
    /// Runs `step` after the runs of all files queued so far have been received.
    void then(std::function<void()> step) { m_work.then(std::move(step)); }
    /// Waits until every run has been received.
    void finish() { m_work.finish(); }

    /// Sets the progress to report when the files that are queued next have been received.
    void setStage(const Stage &stage) { m_stage = stage; }

    void logColumnsTo(ColumnLog *log) { m_reader.logColumnsTo(log); }

    std::size_t skippedCount() const { return m_skipped; }
    std::size_t damagedCount() const { return m_damaged; }

private:
    /// The outcome of reading one file, or all the members of one archive.
    struct Reading
    {
        std::vector<std::vector<Run>> files;
        std::size_t skipped = 0;
        std::size_t damaged = 0;
        Warnings warnings;
        /// The digests of the history-file entries that the runs came from, so that later versions
        /// of the file can skip those entries.
        std::vector<EntryDigest> entries;

        void noteDamage(const InputError &fault);
        std::size_t bytes() const;
    };

    void read(InputFile file, Reading &reading) const;
    void deliver(Reading &reading);

    RunReader m_reader;
    SeenEntries m_seen;
    Receiver m_receive;
    Warnings &m_warnings;
    Progress &m_progress;
    Stage m_stage;
    std::size_t m_skipped = 0;
    std::size_t m_damaged = 0;
    /// Declared last, so that its threads stop before the members that they use are destroyed.
    OrderedWork m_work;
};

} // namespace benchtrail
