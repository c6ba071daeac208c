#include "model/store/facts/ExportCheck.h"

#include "model/results/Units.h"

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t mostResultsCached = 300'000;

} // namespace

ExportCheck::AtCommit &ExportCheck::at(CommitId commit)
{
    const auto [entry, isNew] = m_commits.try_emplace(commit);
    if (isNew) {
        Query query = m_database.query(R"sql(
            SELECT coalesce(time, (SELECT commit_time FROM runs WHERE commit_id = ?1
                                       AND commit_time IS NOT NULL ORDER BY +id)),
                   (SELECT min(time) FROM runs WHERE commit_id = ?1)
            FROM commits WHERE id = ?1)sql",
                                       commit);
        query.next();
        query.into(entry->second.commitTime, entry->second.firstRunTime);
    }
    return entry->second;
}

void ExportCheck::add(StoredByName &stored, RunId run, std::span<const Result> results)
{
    for (const Result &result : results)
        stored[{m_rules.presentName(result.benchmark), result.metric}].push_back(
            {run, result.unit, result.samples});
    m_resultCount += results.size();
}

std::vector<Result> ExportCheck::exportedResultsOf(RunId run)
{
    std::vector<Result> results = loadResults(m_database, m_stated, run);
    if (!m_hasJoinedSeries)
        m_hasJoinedSeries =
            m_database.value<bool>("SELECT 1 FROM members WHERE is_joined").has_value();
    if (!*m_hasJoinedSeries)
        return results;
    const std::vector<StatedSeriesId> members =
        loadSeriesList(m_database, loadRunRow(m_database, run).value().seriesList);
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (Query query =
                m_database.query("SELECT benchmark, metric FROM members JOIN series ON id "
                                 "= series_id WHERE stated_series_id = ? AND is_joined",
                                 members[i]);
            query.next())
            query.into(results[i].benchmark, results[i].metric);
    }
    return results;
}

const ExportCheck::StoredByName &ExportCheck::storedOn(const std::string &machine, CommitId commit)
{
    if (!at(commit).byMachine.contains(machine) && m_resultCount > mostResultsCached)
        dropCache();
    const auto [entry, isNew] = at(commit).byMachine.try_emplace(machine);
    if (isNew) {
        for (const RunId run : m_database.column<RunId>(
                 "SELECT id FROM runs WHERE commit_id = ? AND machine = ? ORDER BY id", commit,
                 machine))
            add(entry->second, run, exportedResultsOf(run));
    }
    return entry->second;
}

bool ExportCheck::holds(const StoredByName &stored, const Result &result)
{
    const std::string &benchmark = m_rules.presentName(result.benchmark);
    auto found = stored.find({benchmark, result.metric});
    // A failure with no unit is exported under the name and the unit of its series.
    if (found == stored.end() && result.samples.values.empty())
        found = stored.find({benchmark, metricOfUnit("")});
    if (found == stored.end())
        return false;

    std::vector<double> wanted = result.samples.values;
    std::ranges::sort(wanted);
    // The commit may have gained runs since the export, so the samples are compared after each run
    // is added. Samples of different pins or conditions do not pool, so each such group of runs is
    // also compared on its own.
    if (!m_hasGroups)
        m_hasGroups = m_database.value<bool>("SELECT 1 FROM run_pins").has_value();
    std::map<std::optional<std::string>, Samples> earlierByPins;
    for (const Stored &one : found->second) {
        if (one.unit != result.unit && !one.samples.values.empty())
            continue;
        std::vector<std::optional<std::string>> groups = {std::nullopt};
        if (*m_hasGroups)
            groups.emplace_back(m_database.value<std::string>(
                "SELECT identity FROM run_pins WHERE run_id = ?", one.run));
        if (groups.size() == 2 && !groups.back())
            groups.pop_back();
        for (const std::optional<std::string> &pins : groups) {
            Samples &earlier = earlierByPins[pins];
            earlier.add(one.samples);
            if (earlier.values.size() != wanted.size() || earlier.status != result.samples.status)
                continue;
            std::ranges::sort(earlier.values);
            if (earlier.values == wanted)
                return true;
        }
        if (!*m_hasGroups && earlierByPins[std::nullopt].values.size() > wanted.size())
            break;
    }
    return false;
}

std::optional<RunId> ExportCheck::originalOf(const Run &run, CommitId commit)
{
    const auto first = m_database.value<RunId>(
        "SELECT min(id) FROM runs WHERE commit_id = ? AND machine = ?", commit, run.machine);
    if (!first)
        return std::nullopt;
    if (const AtCommit &times = at(commit);
        (times.commitTime ? times.commitTime : times.firstRunTime) != run.time)
        return std::nullopt;
    const StoredByName &stored = storedOn(run.machine, commit);
    const auto isStored = [&](const Result &result) { return holds(stored, result); };
    return std::ranges::all_of(run.results, isStored) ? first : std::nullopt;
}

void ExportCheck::noteAdded(RunId id, const Run &run, CommitId commit, std::optional<Time> time)
{
    const auto cached = m_commits.find(commit);
    if (cached == m_commits.end())
        return;
    AtCommit &known = cached->second;
    if (!known.commitTime)
        known.commitTime = run.commit.time;
    if (time && (!known.firstRunTime || time < known.firstRunTime))
        known.firstRunTime = time;
    if (const auto stored = known.byMachine.find(run.machine); stored != known.byMachine.end())
        add(stored->second, id, run.results);
}

void ExportCheck::dropCache(std::optional<CommitId> commit)
{
    if (commit) {
        m_commits.erase(*commit);
        return;
    }
    m_commits.clear();
    m_resultCount = 0;
    m_hasJoinedSeries.reset();
    m_hasGroups.reset();
}

} // namespace benchtrail
