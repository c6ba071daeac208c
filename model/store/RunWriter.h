#pragma once

#include "model/base/Warnings.h"
#include "model/results/ResultSource.h"
#include "model/results/Run.h"
#include "model/store/PendingResults.h"
#include "model/store/PointCache.h"

#include <chrono>

#include <unordered_map>

namespace benchtrail {

/// Stores runs in short transactions. Whatever was added since the last flush() is stored
/// together or not at all, and is dropped if the writer is destroyed first.
class RunWriter
{
public:
    struct Outcome
    {
        RunId id{};
        bool isNew = false;
        /// It was first stored from the source that it now comes from again.
        bool isFromSameSource = false;
    };

    RunWriter(Database &database, Warnings &warnings);

    /// The database within the current batch, for what must be stored together with its runs.
    Database &batch();

    /// A run that is known already only fills in what was blank about it.
    Outcome add(Run run, std::optional<SourceId> source = {});

    /// Flushes if the batch has held its lock, or memory, for long enough.
    void flushIfDue();
    void flush();

private:
    void begin();
    std::optional<RunId> findRun(const Run &run, std::optional<CommitId> commit);
    bool giveCommitToDatedRun(const Run &run, CommitId commit);
    void dropRowsStoredBefore(Run &run, CommitId commit);
    std::optional<RunId> findExportedRun(const Run &run, CommitId commit);
    bool holdsSamples(const Run &run, const Result &result, CommitId commit);
    void addMissingResults(RunId id, Run &run, CommitId commit);
    void queueResults(RunId id, Run &run, CommitId commit);
    void complete(RunId id, const Run &run);
    void storeBaselines(RunId id, const Run &run);
    void storeTags(RunId id, const Tags &tags);
    const Series &seriesOf(const Run &run, const Result &result);
    std::optional<std::int64_t> tagSetOf(const Tags &tags);
    void writePendingResults() { m_pending.write(m_database, m_warnings); }

    Database &m_database;
    Warnings &m_warnings;
    std::optional<Transaction> m_batch;
    std::chrono::steady_clock::time_point m_batchStart;
    PendingResults m_pending;
    /// Where seriesOf() builds its key.
    std::string m_name;
    std::unordered_map<std::string, Series> m_seriesByName;
    std::unordered_map<std::string, std::int64_t> m_tagSetsByText;
};

} // namespace benchtrail
