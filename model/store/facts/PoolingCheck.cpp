#include "model/store/facts/PoolingCheck.h"

#include "model/results/Conditions.h"
#include "model/results/Pooling.h"
#include "model/store/facts/TagSets.h"

namespace benchtrail {
namespace {

class PoolingCheck
{
public:
    PoolingCheck(Database &database, StatedSeriesReader &stated, Warnings &warnings)
        : m_database(database), m_stated(stated), m_warnings(warnings)
    {
    }

    void check(CommitId commit, const std::string &machine, const std::set<RunId> &newRuns)
    {
        std::vector<std::pair<RunId, SeriesListId>> runs;
        for (Query query = m_database.query("SELECT id, series_list_id FROM runs WHERE commit_id = "
                                            "? AND machine = ? ORDER BY id",
                                            commit, machine);
             query.next();)
            runs.emplace_back(query.get<RunId>(0), query.get<SeriesListId>(1));
        if (runs.size() < 2)
            return;
        ++m_round;
        m_results.clear();
        for (const auto &[run, list] : runs) {
            const std::vector<std::size_t> &numbers = numbersOf(list);
            std::set<RunId> compared;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                Holder &first = m_firstHolders[numbers[i]];
                if (first.round != m_round)
                    first = {m_round, run, i};
                else if (first.run != run && (newRuns.contains(run) || newRuns.contains(first.run))
                         && !compared.contains(first.run) && warnIfDifferent(first, run, i))
                    compared.insert(first.run);
            }
        }
    }

private:
    /// The first run at the current commit that has a given series, and the index of that result in
    /// the run. An entry from an earlier `round` is out of date.
    struct Holder
    {
        std::size_t round = 0;
        RunId run{};
        std::size_t index = 0;
    };

    /// Returns, for each result in the list, its series' index into m_firstHolders.
    const std::vector<std::size_t> &numbersOf(SeriesListId list)
    {
        constexpr std::size_t mostListsCached = 1000;
        if (m_numbersOfList.size() > mostListsCached)
            m_numbersOfList.clear();
        const auto [entry, isNew] = m_numbersOfList.try_emplace(list);
        if (!isNew)
            return entry->second;
        for (const StatedSeriesId id : loadSeriesList(m_database, list)) {
            const auto [number, isUnseen] = m_numberOfStated.try_emplace(id);
            if (isUnseen) {
                const StatedSeries &series = m_stated.at(id);
                number->second = m_numberOfName
                                     .try_emplace({series.key, series.unit, series.variant},
                                                  m_numberOfName.size())
                                     .first->second;
            }
            entry->second.push_back(number->second);
        }
        m_firstHolders.resize(m_numberOfName.size());
        return entry->second;
    }

    const Result &resultOf(RunId run, std::size_t index)
    {
        const auto [entry, isNew] = m_results.try_emplace(run);
        if (isNew)
            entry->second = loadResults(m_database, m_stated, run);
        return entry->second.at(index);
    }

    RunAppearance appearanceOf(RunId id)
    {
        const RunRow row = loadRunRow(m_database, id).value();
        return {row.file, row.machine, loadTagSet(m_database, row.tagSet)[tags::host]};
    }

    Tags conditionsOf(RunId id)
    {
        return conditionsAmong(loadTagSet(m_database, loadRunRow(m_database, id).value().tagSet));
    }

    bool warnIfDifferent(const Holder &first, RunId run, std::size_t index)
    {
        const Result &result = resultOf(run, index);
        if (resultOf(first.run, first.index).samples.values == result.samples.values)
            return false;
        // Runs with different conditions are never pooled, so they need no warning.
        if (!conditionsDiffer(conditionsOf(first.run), conditionsOf(run)))
            warnIfPoolingLooksWrong(appearanceOf(first.run), appearanceOf(run), result.benchmark,
                                    m_warnings);
        return true;
    }

    Database &m_database;
    StatedSeriesReader &m_stated;
    Warnings &m_warnings;
    std::map<std::tuple<SeriesKey, std::string, Variant>, std::size_t> m_numberOfName;
    std::unordered_map<StatedSeriesId, std::size_t> m_numberOfStated;
    std::unordered_map<SeriesListId, std::vector<std::size_t>> m_numbersOfList;
    std::vector<Holder> m_firstHolders;
    std::unordered_map<RunId, std::vector<Result>> m_results;
    std::size_t m_round = 0;
};

} // namespace

void warnOfDoubtfulPooling(Database &database, StatedSeriesReader &stated, const NewRuns &newRuns,
                           Warnings &warnings)
{
    PoolingCheck check(database, stated, warnings);
    for (const auto &[place, runs] : newRuns)
        check.check(place.first, place.second, runs);
}

} // namespace benchtrail
