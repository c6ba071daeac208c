#pragma once

#include "model/base/Warnings.h"
#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/store/ImportTerms.h"

#include <chrono>
#include <memory>

namespace benchtrail {

class RunIntake;
class Store;
class Transaction;

/// What became of a run that was given to the store.
struct RunOutcome
{
    enum class Type {
        Added,
        /// The run was already stored. At most, missing details were filled in.
        Known,
        /// The run was not stored, because it was forgotten or is the published copy of a run that
        /// has been corrected.
        LeftOut
    };

    Type type = Type::Added;
    RunId id{};
    /// The source that the stored run belongs to.
    std::optional<SourceId> source;
    /// True if the run replaced the results that an earlier version of its file gave for the same
    /// measurement.
    bool isCorrection = false;
    /// True if the run had been forgotten, and this import brought it back.
    bool isBack = false;
};

/// Stores runs in short transactions. Whatever was added since the last flush() is stored together
/// or not at all, and is dropped if the writer is destroyed first. Refresh the store afterwards.
class RunWriter
{
public:
    /// The arguments must outlive the writer.
    RunWriter(Store &store, const Rules &rules, Warnings &warnings);
    ~RunWriter();

    /// Starts a batch if none is open, and returns the store. Whatever is written to it is
    /// committed together with the batch's runs.
    Store &batch();

    /// Stores all the runs of one version of a file, and returns an outcome for each. For a file
    /// that is not on a results branch, `stamp` identifies the version; it may be empty.
    std::vector<RunOutcome> addFile(std::vector<Run> runs, const std::string &stamp,
                                    const ImportTerms &terms);
    /// Stores runs that come from no file. They are never treated as corrections of earlier runs.
    std::vector<RunOutcome> add(std::vector<Run> runs);

    /// Flushes if the batch has held its lock for long enough.
    void flushIfDue();
    void flush();
    /// Flushes, and warns of new runs that pool with others which do not look like their reruns.
    void finish();

private:
    Store &m_store;
    std::unique_ptr<RunIntake> m_intake;
    std::unique_ptr<Transaction> m_batch;
    std::chrono::steady_clock::time_point m_batchStart;
};

} // namespace benchtrail
