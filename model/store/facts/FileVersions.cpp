#include "model/store/facts/FileVersions.h"

#include "model/config/Pins.h"
#include "model/results/VariantNames.h"
#include "model/store/facts/TagSets.h"

#include <algorithm>

namespace benchtrail {
namespace {

const std::string selectAtPlace =
    selectRunRows + "WHERE file = ? AND commit_id = ? AND stated_time IS ? ORDER BY id";

/// Compares the results of earlier versions of a file with the new version's run, and records what
/// changed.
class VersionDiff
{
public:
    explicit VersionDiff(const Run &run) : m_run(run), m_repeatedCounts(run.results.size())
    {
        for (std::size_t i = 0; i < run.results.size(); ++i)
            m_indexOf.emplace(bareNameOf(run.results[i]), i);
    }

    void compare(const Result &earlier)
    {
        const auto found = m_indexOf.find(bareNameOf(earlier));
        if (found == m_indexOf.end()) {
            lostRows = true;
            return;
        }
        sharesSeries = true;
        const Result &now = m_run.results[found->second];
        std::optional<std::size_t> &repeated = m_repeatedCounts[found->second];
        const std::span<const double> stored = earlier.samples.values;
        const auto rest = std::span(now.samples.values).subspan(repeated.value_or(0));
        const std::size_t common = std::min(stored.size(), rest.size());
        repeated = repeated.value_or(0) + common;

        if (!rest.empty() && rest.size() < stored.size()
            && std::ranges::equal(rest, stored.last(common)))
            lostRows = lostSamples = true;
        else if (!std::ranges::equal(stored, rest.first(common)))
            changedValues = true;
        changedClaims = changedClaims || earlier.better != now.better
                        || earlier.samples.failureCount > now.samples.failureCount;
    }

    std::vector<Result> addedResults() const
    {
        std::vector<Result> added;
        for (std::size_t i = 0; i < m_run.results.size(); ++i) {
            const std::optional<std::size_t> repeated = m_repeatedCounts[i];
            if (repeated == m_run.results[i].samples.values.size())
                continue;
            std::vector<double> &values = added.emplace_back(m_run.results[i]).samples.values;
            values.erase(values.begin(),
                         values.begin() + static_cast<std::ptrdiff_t>(repeated.value_or(0)));
        }
        return added;
    }

    bool sharesSeries = false;
    bool changedValues = false;
    bool changedClaims = false;
    bool lostRows = false;
    bool lostSamples = false;

private:
    /// Names are compared without the suite's prefix, which appears only when the file gains a
    /// second suite and does not make a different result.
    std::string bareNameOf(const Result &result) const
    {
        return nameOfResult(
            {withoutSuitePrefix(result.benchmark, m_run.variant), result.metric, result.unit});
    }

    const Run &m_run;
    std::unordered_map<std::string, std::size_t> m_indexOf;
    /// For each result of the new run, how many of its leading samples are already stored. Empty if
    /// its series is new.
    std::vector<std::optional<std::size_t>> m_repeatedCounts;
};

bool isAnotherBuild(Database &database, const Rules &rules, const RunRow &earlier, const Run &run)
{
    return (!earlier.branch.empty() && !run.branch.empty() && earlier.branch != run.branch)
           || (earlier.pullRequest && run.pullRequest && earlier.pullRequest != run.pullRequest)
           || (!rules.pins.empty()
               && pinsContradict(pinsAmong(run.tags, rules), loadTagSet(database, earlier.tagSet)));
}

} // namespace

std::string nameOfResult(const Result &result)
{
    return result.benchmark + '\0' + result.metric + '\0' + result.unit;
}

Succession successionOf(Database &database, StatedSeriesReader &stated, const Rules &rules,
                        const ArrivingFile &file, const Run &run, CommitId commit)
{
    // Without a stated time, changed values could equally be a rerun, so they never count as a
    // correction.
    const bool mayCorrect = run.time && file.hasVersions;
    if (!mayCorrect && !run.mayGrow)
        return {};

    Succession succession;
    std::optional<VersionDiff> diff;
    for (Query query = database.query(selectAtPlace, file.path, commit, run.time); query.next();) {
        RunRow earlier = readRunRow(query);
        if (earlier.machine != run.machine || file.ownRuns.contains(earlier.id)
            || isOfOtherVariant(database, stated, earlier, run)
            || (mayCorrect
                && (!file.isSameFileAs(earlier.origin)
                    || isAnotherBuild(database, rules, earlier, run))))
            continue;
        if (!diff)
            diff.emplace(run);
        for (const Result &result : loadResults(database, stated, earlier.id))
            diff->compare(result);
        if (!mayCorrect && (diff->changedValues || diff->lostSamples))
            return {};
        succession.earlierRuns.push_back(std::move(earlier));
    }
    if (!diff || !diff->sharesSeries)
        return {};

    succession.addedResults = diff->addedResults();
    // A rolling history file on a results branch drops rows of its oldest run. That is not a
    // correction, and the stored rows stay.
    const bool wasTrimmed = !file.origin.resultsCommit.empty() && succession.addedResults.empty();
    const bool differs =
        diff->changedValues || diff->changedClaims || (diff->lostRows && !wasTrimmed);
    succession.type =
        mayCorrect && differs ? Succession::Type::Correction : Succession::Type::Growth;
    return succession;
}

std::vector<RunRow> runsOfEarlierReading(Database &database, const ArrivingFile &file,
                                         std::span<const ArrivingRun> runs)
{
    static const std::string selectOfVersion =
        selectRunRows + "WHERE file = ? AND results_commit = ? AND file_stamp = ?";
    std::map<RunId, RunRow> found;
    const auto add = [&](Query query) {
        for (RunRow &row : readRunRows(std::move(query))) {
            if (file.isReadDifferentlyThan(row.origin) && !file.ownRuns.contains(row.id))
                found.emplace(row.id, std::move(row));
        }
    };
    if (file.isVersionKnown())
        add(database.query(selectOfVersion, file.path, file.origin.resultsCommit,
                           file.origin.fileStamp));
    // The file's contents may have changed too, so its earlier runs are also looked up by commit
    // and time.
    for (const ArrivingRun &arriving : runs) {
        if (arriving.commit)
            add(database.query(selectAtPlace, file.path, arriving.commit, arriving.run.time));
    }
    std::vector<RunRow> rows;
    rows.reserve(found.size());
    for (auto &[id, row] : found)
        rows.push_back(std::move(row));
    return rows;
}

std::vector<RunRow> withdrawnAdditions(Database &database, const ArrivingFile &file,
                                       const RunRow &known)
{
    if (!known.statedTime || !file.origin.resultsCommit.empty())
        return {};
    std::vector<RunRow> rows =
        readRunRows(database.query(selectAtPlace, file.path, known.commit, known.statedTime));
    std::erase_if(rows, [&](const RunRow &row) {
        return !row.isAddition || row.id <= known.id || row.machine != known.machine
               || file.ownRuns.contains(row.id) || !file.isSameFileAs(row.origin);
    });
    return rows;
}

bool isOfOtherVariant(Database &database, StatedSeriesReader &stated, const RunRow &row,
                      const Run &run)
{
    const std::vector<StatedSeriesId> members = loadSeriesList(database, row.seriesList);
    const Variant variant = members.empty() ? Variant() : stated.at(members.front()).variant;
    return !variant.name.empty() && !run.variant.name.empty() && variant != run.variant;
}

} // namespace benchtrail
