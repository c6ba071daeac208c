#pragma once

#include "model/store/RunWriter.h"
#include "model/store/facts/ExportCheck.h"
#include "model/store/facts/PoolingCheck.h"
#include "model/store/facts/RunRowWriter.h"

namespace benchtrail {

/// Decides what each arriving run is: new, known, forgotten, an addition to a stored run or a
/// correction of one. It works inside the caller's transaction.
class RunIntake
{
public:
    RunIntake(Database &database, const Rules &rules, Warnings &warnings);

    /// Call it at the start of each transaction, since other connections may have written.
    void resume();
    std::vector<RunOutcome> add(ArrivingFile file, std::vector<Run> runs);
    /// Warns of doubtful pooling among the runs that were added since the last call.
    void checkPooling();

private:
    std::optional<RunRow> findRun(const ArrivingRun &arriving);
    bool giveCommitToDatedRun(const ArrivingRun &arriving);
    void dropEarlierReading(const ArrivingFile &file, std::span<const ArrivingRun> runs);
    RunOutcome add(const ArrivingFile &file, ArrivingRun arriving);
    RunOutcome addUnknown(const ArrivingFile &file, Run run, CommitId commit);
    RunOutcome updateKnown(const ArrivingFile &file, const ArrivingRun &arriving);
    bool wasCorrected(const ArrivingRun &arriving);
    void remove(const RunRow &run);
    void replace(const RunRow &wrong, Run &correction);

    Database &m_database;
    const Rules &m_rules;
    Warnings &m_warnings;
    StatedSeriesReader m_stated;
    RunRowWriter m_rows;
    ExportCheck m_exports;
    NewRuns m_newRuns;
    /// The ids of the runs removed while storing the current file. The runs that replace them reuse
    /// these ids.
    std::map<CommitId, std::set<RunId>> m_freedIds;
    std::optional<std::int64_t> m_foreignVersion;
    // Most databases have no such runs, and knowing that saves several queries for each arriving
    // run.
    bool m_hasForgottenRuns = false;
    bool m_hasCustomRuns = false;
    bool m_hasFormerRuns = false;
};

} // namespace benchtrail
