#include "model/store/derived/CommitResults.h"

#include "model/store/facts/Packing.h"
#include "model/store/facts/SeriesLists.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace benchtrail {

Membership::Membership(Database &database, Query members) : m_database(database)
{
    while (members.next())
        m_members.emplace(members.get<StatedSeriesId>(0), members.get<SeriesId>(1));
}

Membership::Membership(Database &database, std::unordered_map<StatedSeriesId, SeriesId> members)
    : m_database(database), m_members(std::move(members))
{
}

const std::vector<SeriesId> &Membership::seriesOf(SeriesListId list)
{
    constexpr std::size_t mostCached = 2'000'000;
    if (const auto known = m_lists.find(list); known != m_lists.end())
        return known->second;
    if (m_cachedCount > mostCached) {
        m_lists.clear();
        m_cachedCount = 0;
    }
    std::vector<SeriesId> series;
    for (const StatedSeriesId id : loadSeriesList(m_database, list)) {
        const auto member = m_members.find(id);
        series.push_back(member == m_members.end() ? SeriesId{} : member->second);
    }
    if (std::ranges::count(series, SeriesId{}) == std::ssize(series))
        series = std::vector<SeriesId>();
    m_cachedCount += series.size();
    return m_lists[list] = std::move(series);
}

std::vector<PackedRun> loadRunsAt(Database &database, Membership &membership, CommitId commit)
{
    std::vector<PackedRun> runs;
    Query query = database.query(R"sql(
        SELECT series_list_id, id, identity, contradicts_commit, is_dirty,
               iif(is_addition, (SELECT coalesce(max(first.id), runs.id) FROM runs AS first
                                 WHERE first.file = runs.file AND first.commit_id = runs.commit_id
                                   AND first.stated_time IS runs.stated_time
                                   AND first.machine = runs.machine AND first.id < runs.id
                                   AND NOT first.is_addition), id)
        FROM runs LEFT JOIN run_pins ON run_id = id WHERE commit_id = ? ORDER BY machine, id)sql",
                                 commit);
    while (query.next()) {
        const std::vector<SeriesId> &series = membership.seriesOf(query.get<SeriesListId>(0));
        if (series.empty())
            continue;
        const auto id = query.get<RunId>(1);
        runs.push_back(
            {id, query.get<std::string>(2), query.get<bool>(3), query.get<bool>(4), series,
             database.value<std::string>("SELECT packed FROM run_results WHERE run_id = ?", id)
                 .value_or(""),
             query.get<RunId>(5)});
    }
    return runs;
}

CommitResults::CommitResults(Database &database, Membership &membership, CommitId commit)
    : CommitResults(database, loadRunsAt(database, membership, commit))
{
}

CommitResults::CommitResults(const Database &database, std::vector<PackedRun> runs)
    : m_database(database), m_runs(std::move(runs))
{
    for (const PackedRun &run : m_runs) {
        Unpacker unpacker(database, run.packed);
        for (const SeriesId id : run.series) {
            const std::string_view packed = unpacker.skipResult();
            if (id != SeriesId{})
                m_entries.push_back({id, &run, packed});
        }
    }
    // Runs are loaded by machine and then by id. A series has one machine, so a stable sort keeps
    // its runs in id order.
    if (!std::ranges::is_sorted(m_entries, {}, &Entry::series))
        std::ranges::stable_sort(m_entries, {}, &Entry::series);
}

std::optional<PooledResults> CommitResults::of(SeriesId series) const
{
    const std::span<const Entry> entries(
        std::ranges::lower_bound(m_entries, series, {}, &Entry::series),
        std::ranges::upper_bound(m_entries, series, {}, &Entry::series));
    if (entries.empty())
        return std::nullopt;
    PooledResults pooled;
    pool(entries, pooled);
    if (pooled.runs.size() > 1)
        pooled.runValues = runValuesOf(entries, pooled.runs);
    return pooled;
}

std::vector<double> CommitResults::runValuesOf(std::span<const Entry> entries,
                                               std::span<const RunId> pooled) const
{
    const std::set<RunId> isPooled(pooled.begin(), pooled.end());
    std::map<RunId, Samples> executions;
    Samples samples;
    for (const Entry &entry : entries) {
        Unpacker(m_database, entry.packed).readResult(samples);
        if (!samples.values.empty() && isPooled.contains(entry.run->id))
            executions[entry.run->execution].add(samples);
    }
    std::vector<double> values;
    values.reserve(executions.size());
    for (const auto &[id, ofRun] : executions)
        values.push_back(ofRun.point().value);
    return values;
}

void CommitResults::pool(std::span<const Entry> entries, PooledResults &pooled) const
{
    const PackedRun &chosen =
        *std::ranges::max_element(entries, {}, [](const Entry &entry) {
             const PackedRun &run = *entry.run;
             return std::tuple(!run.contradictsPin, !run.hadUncommittedChanges, !run.pins.empty(),
                               run.id);
         })->run;
    pooled.run = chosen.id;
    pooled.contradictsPin = chosen.contradictsPin;
    pooled.runs.clear();
    pooled.tagSet = 0;
    Samples later;
    for (const Entry &entry : entries) {
        const PackedRun &run = *entry.run;
        if (run.contradictsPin != chosen.contradictsPin
            || (!run.pins.empty() && run.pins != chosen.pins))
            continue;
        // The first run's samples are read straight into the output buffer, which saves an
        // allocation for most points.
        const bool isFirst = pooled.runs.empty();
        const std::optional<TagSetId> tagSet =
            Unpacker(m_database, entry.packed).readResult(isFirst ? pooled.samples : later);
        if (!isFirst)
            pooled.samples.add(later);
        if (&run == &chosen && tagSet)
            pooled.tagSet = static_cast<std::int64_t>(*tagSet);
        if (isFirst || pooled.runs.back() != run.id)
            pooled.runs.push_back(run.id);
    }
}

} // namespace benchtrail
