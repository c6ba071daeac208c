#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/RunRows.h"

#include <map>

namespace benchtrail {

/// Knows the database's own export when it is imported again. An export pools the runs of a commit
/// under the commit's time, so its fingerprint is none of theirs. It is known by having that time,
/// and in each series the samples that are stored.
class ExportCheck
{
public:
    ExportCheck(Database &database, StatedSeriesReader &stated, const Rules &rules)
        : m_database(database), m_stated(stated), m_rules(rules)
    {
    }

    /// The first of the runs that this one is an export of.
    std::optional<RunId> originalOf(const Run &run, CommitId commit);

    /// Keeps the cache true, without which each further run at a commit would read all the others.
    void noteAdded(RunId id, const Run &run, CommitId commit, std::optional<Time> time);
    /// For any other change of the runs at a commit, or with none given, at any.
    void dropCache(std::optional<CommitId> commit = {});

private:
    struct Stored
    {
        RunId run{};
        std::string unit;
        Samples samples;
    };
    /// By present benchmark name and metric, in the order of the runs.
    using StoredByName = std::map<std::pair<std::string, std::string>, std::vector<Stored>>;
    struct AtCommit
    {
        std::optional<Time> commitTime;
        std::optional<Time> firstRunTime;
        std::map<std::string, StoredByName> byMachine;
    };

    AtCommit &at(CommitId commit);
    /// Under the names of the series that they were joined to.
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
