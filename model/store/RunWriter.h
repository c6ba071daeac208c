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
        /// It is stored already, and only filled in what was blank about it.
        Known,
        /// It was forgotten, or is the published copy of a run that has been corrected.
        LeftOut
    };

    Type type = Type::Added;
    RunId id{};
    /// The source that the stored run belongs to.
    std::optional<SourceId> source;
    /// It replaced what an earlier version of its file said of the same measurement.
    bool isCorrection = false;
    /// It had been forgotten.
    bool isBack = false;
};

/// Stores runs in short transactions. Whatever was added since the last flush() is stored together
/// or not at all, and is dropped if the writer is destroyed first. Refresh the store afterwards.
class RunWriter
{
public:
    /// All that it is given must outlive it.
    RunWriter(Store &store, const Rules &rules, Warnings &warnings);
    ~RunWriter();

    /// The store within the current batch, for what must be stored together with its runs.
    Store &batch();

    /// Takes all the runs of one version of a file, and gives an outcome for each. Outside a
    /// results branch, the stamp tells the file's versions apart; it may be empty.
    std::vector<RunOutcome> addFile(std::vector<Run> runs, const std::string &stamp,
                                    const ImportTerms &terms);
    /// For runs that come from no file, and so correct none.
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
