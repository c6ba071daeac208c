#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/RunRows.h"

#include <map>

namespace benchtrail {

/// Recognises the database's own export when it is imported again. An export pools the runs of a
/// commit and dates them with the commit's time, so its fingerprint matches no stored run. It is
/// recognised instead by that time, and by having the stored samples in each series.
class ExportCheck
{
public:
    ExportCheck(Database &database, StatedSeriesReader &stated, const Rules &rules)
        : m_database(database), m_stated(stated), m_rules(rules)
    {
    }

    /// If `run` is an export of stored runs, returns the first run of its commit and machine.
    std::optional<RunId> originalOf(const Run &run, CommitId commit);

    /// Adds a newly stored run to the cache. Without this, each further run at a commit would have
    /// to reload all the others.
    void noteAdded(RunId id, const Run &run, CommitId commit, std::optional<Time> time);
    /// Call it after any other change to the runs at a commit. With no argument it drops the cache
    /// of every commit.
    void dropCache(std::optional<CommitId> commit = {});

private:
    struct Stored
    {
        RunId run{};
        std::string unit;
        Samples samples;
    };
    /// Stored results, in run order, keyed by benchmark name (after aliases) and metric.
    using StoredByName = std::map<std::pair<std::string, std::string>, std::vector<Stored>>;
    struct AtCommit
    {
        std::optional<Time> commitTime;
        std::optional<Time> firstRunTime;
        std::map<std::string, StoredByName> byMachine;
    };

    AtCommit &at(CommitId commit);
    /// Returns the run's results as an export names them: after the series that they were joined
    /// to.
    std::vector<Result> exportedResultsOf(RunId run);
    const StoredByName &storedOn(const std::string &machine, CommitId commit);
    void add(StoredByName &stored, RunId run, std::span<const Result> results);
    bool holds(const StoredByName &stored, const Result &result);

    Database &m_database;
    StatedSeriesReader &m_stated;
    const Rules &m_rules;
    std::map<CommitId, AtCommit> m_commits;
    std::size_t m_resultCount = 0;
    std::optional<bool> m_hasJoinedSeries;
    std::optional<bool> m_hasGroups;
};

} // namespace benchtrail
