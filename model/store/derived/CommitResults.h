#pragma once

#include "model/results/Run.h"
#include "model/store/PooledResults.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

#include <unordered_map>

namespace benchtrail {

/// Which series each result counts for. It may leave series out, whose results are then not read.
class Membership
{
public:
    /// Takes a query for stated series and the series that they count for.
    Membership(Database &database, Query members);
    Membership(Database &database, std::unordered_map<StatedSeriesId, SeriesId> members);

    /// For each result of a run with that list, its series, or 0. Empty if all would be 0.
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
    /// Its own id or, if it holds only the rows that a file gained, that of the run it adds to.
    RunId execution{};
};

/// Leaves out the runs that have no result in the membership.
std::vector<PackedRun> loadRunsAt(Database &database, Membership &membership, CommitId commit);

/// The results of all runs at one commit, sorted by series. This is the one place where they pool.
class CommitResults
{
public:
    CommitResults(Database &database, Membership &membership, CommitId commit);
    /// Uses the database only to name it in an error, so any thread may do this.
    CommitResults(const Database &database, std::vector<PackedRun> runs);
    CommitResults(const CommitResults &) = delete;
    CommitResults &operator=(const CommitResults &) = delete;

    std::size_t size() const { return m_entries.size(); }

    /// Nothing if the series is absent there.
    std::optional<PooledResults> of(SeriesId series) const;

    /// Calls it with each series and its PooledResults, which last until the next call.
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
