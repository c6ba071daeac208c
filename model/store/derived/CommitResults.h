#pragma once

#include "model/results/Run.h"
#include "model/store/PooledResults.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

#include <unordered_map>

namespace benchtrail {

/// Maps stated series to the series that they belong to. It may cover only some series, and the
/// results of the others are then not read.
class Membership
{
public:
    /// `members` returns rows of a stated series' id and its series' id.
    Membership(Database &database, Query members);
    Membership(Database &database, std::unordered_map<StatedSeriesId, SeriesId> members);

    /// Returns the series of each result in the list, with 0 for a result that is not covered.
    /// Returns an empty vector if none is covered.
    const std::vector<SeriesId> &seriesOf(SeriesListId list);

private:
    Database &m_database;
    std::unordered_map<StatedSeriesId, SeriesId> m_members;
    std::unordered_map<SeriesListId, std::vector<SeriesId>> m_lists;
    std::size_t m_cachedCount = 0;
};

/// A run as it is stored, with the series of each result.
struct PackedRun
{
    RunId id{};
    std::string pins;
    bool contradictsPin = false;
    bool hadUncommittedChanges = false;
    std::vector<SeriesId> series;
    std::string packed;
    /// Identifies the execution that produced the results. It is `id`, unless this run holds only
    /// rows appended to a file: then it is the id of the run that they were appended to.
    RunId execution{};
};

/// Loads the runs at a commit, except those with no result that the membership covers.
std::vector<PackedRun> loadRunsAt(Database &database, Membership &membership, CommitId commit);

/// The results of all runs at one commit, sorted by series. This is the only place where the
/// samples of several runs are pooled.
class CommitResults
{
public:
    CommitResults(Database &database, Membership &membership, CommitId commit);
    /// Uses the database only for its file name in errors, so this constructor is safe on any
    /// thread.
    CommitResults(const Database &database, std::vector<PackedRun> runs);
    CommitResults(const CommitResults &) = delete;
    CommitResults &operator=(const CommitResults &) = delete;

    std::size_t size() const { return m_entries.size(); }

    /// Returns nothing if the series has no result at this commit.
    std::optional<PooledResults> of(SeriesId series) const;

    /// Calls `function` with each series and its PooledResults, which are valid only during that
    /// call.
    template <typename Function>
    void forEachSeries(const Function &function) const
    {
        PooledResults pooled;
        for (auto first = m_entries.begin(), last = first; first != m_entries.end(); first = last) {
            while (last != m_entries.end() && last->series == first->series)
                ++last;
            pool({first, last}, pooled);
            function(first->series, pooled);
        }
    }

private:
    struct Entry
    {
        SeriesId series{};
        const PackedRun *run = nullptr;
        std::string_view packed;
    };

    std::vector<double> runValuesOf(std::span<const Entry> entries,
                                    std::span<const RunId> pooled) const;
    void pool(std::span<const Entry> entries, PooledResults &pooled) const;

    const Database &m_database;
    std::vector<PackedRun> m_runs;
    std::vector<Entry> m_entries;
};

} // namespace benchtrail
