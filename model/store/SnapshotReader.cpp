#include "model/store/SnapshotReader.h"

#include "model/config/Pins.h"
#include "model/results/Conditions.h"
#include "model/results/SkippedChecks.h"
#include "model/statistics/Calibration.h"
#include "model/store/Runs.h"
#include "model/store/facts/TagSets.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// Walks back along the main line from `end` until it has passed `count` measured commits, and
/// returns that index.
std::size_t historyBegin(const Timeline &timeline, const std::set<CommitId> &measured,
                         std::size_t end, std::size_t count)
{
    std::size_t begin = end;
    for (std::size_t found = 0; begin > 0 && found < count;)
        found += measured.count(timeline.commits()[--begin].id);
    return begin;
}

} // namespace

SnapshotReader::SnapshotReader(Store &store, const Catalog &catalog, const Rules &rules)
    : m_store(store), m_catalog(catalog), m_rules(rules), m_points(store, catalog.timeline),
      m_samples(store)
{
}

std::string SnapshotReader::skippedChecksOfRuns(const std::vector<RunId> &runs)
{
    std::string checks;
    for (const RunId run : runs) {
        const auto [ofRun, isNew] = m_skippedChecksOfRun.try_emplace(run);
        if (isNew)
            ofRun->second = skippedChecksOf(loadRunTags(m_store, run));
        if (!ofRun->second.empty())
            checks = joinedChecks(checks, ofRun->second);
    }
    return checks;
}

Snapshot SnapshotReader::at(const Commit &commit, std::string_view machine)
{
    Snapshot snapshot;
    for (const Series &series : m_catalog.series) {
        if ((!machine.empty() && series.key.machine != machine)
            || !m_catalog.coverage.at(series.key.machine).contains(commit.id))
            continue;
        if (std::optional<Measurement> measurement = at(commit, series))
            snapshot.emplace_hint(snapshot.end(), series.key, std::move(*measurement));
    }
    return snapshot;
}

std::optional<Measurement> SnapshotReader::at(const Commit &commit, const Series &series)
{
    std::optional<PooledResults> pooled = m_samples.at(series.id, commit.id);
    if (!pooled)
        return std::nullopt;
    const auto [ofRun, isNewRun] = m_factsOfRun.try_emplace(pooled->run);
    if (isNewRun) {
        const Tags runTags = loadRunTags(m_store, pooled->run);
        ofRun->second = {pinsAmong(runTags, m_rules), conditionsAmong(runTags)};
    }
    const auto [caveats, isNewSet] = m_caveatsOfTagSet.try_emplace(pooled->tagSet);
    if (isNewSet)
        caveats->second = caveatsAmong(m_samples.tagsOf(*pooled));
    return Measurement{series,
                       std::move(pooled->samples),
                       {},
                       commit.name,
                       ofRun->second.pins,
                       pooled->contradictsPin,
                       skippedChecksOfRuns(pooled->runs),
                       ofRun->second.conditions,
                       caveats->second,
                       std::move(pooled->runValues)};
}

const Series *SnapshotReader::stored(const Series &series) const
{
    auto found =
        std::ranges::lower_bound(m_catalog.series, series.key, std::less<>(), &Series::key);
    for (; found != m_catalog.series.end() && found->key == series.key; ++found) {
        if (found->unit == series.unit)
            return &*found;
    }
    return nullptr;
}

Trend SnapshotReader::recent(const Series &series, std::size_t end, std::size_t extra)
{
    const std::size_t wanted = commitsToCalibrate(m_rules.falseAlarmBudget) + extra;
    const auto [ofMachine, isNew] = m_historyBegins.try_emplace({series.key.machine, end, wanted});
    if (isNew)
        ofMachine->second = historyBegin(m_catalog.timeline,
                                         m_catalog.coverage.at(series.key.machine), end, wanted);
    std::size_t begin = ofMachine->second;
    Trend trend = m_points.trendOf(series.id, begin, end);
    // A benchmark that runs seldom has its history further back.
    while (trend.values.size() < wanted && begin > 0) {
        begin -= std::min(begin, 3 * (end - begin));
        trend = m_points.trendOf(series.id, begin, end);
    }
    return trend;
}

Snapshot SnapshotReader::jobBaseline(const Commit &commit, const std::string &label)
{
    Snapshot snapshot;
    Query query = databaseOf(m_store).query(R"sql(
        SELECT benchmark, metric, machine, unit, better, kind, status, samples, commit_name,
               job_baselines.tag_set_id
        FROM runs JOIN job_baselines ON run_id = runs.id WHERE commit_id = ? AND label = ?)sql",
                                            commit.id, label);
    while (query.next()) {
        Measurement one;
        Series &series = one.series;
        query.into(series.key.benchmark, series.key.metric, series.key.machine, series.unit,
                   series.better, series.kind, one.samples.status, one.samples.values, one.commit);
        series.key.benchmark = m_rules.presentName(series.key.benchmark);
        const Tags runTags = loadTagSet(databaseOf(m_store), query.get<std::optional<TagSetId>>(9));
        // FlyDSL identifies a baseline by a branch label and gives no commit. For a job on the main
        // line, that baseline is the job's own commit.
        if (one.commit.empty() && runTags.contains("label") && commit.onMain())
            one.commit = commit.name;
        one.pins = pinsAmong(runTags, m_rules);
        one.skippedChecks = skippedChecksOf(runTags);
        one.conditions = conditionsAmong(runTags);
        addToSnapshot(snapshot, std::move(one));
    }
    return snapshot;
}

std::vector<std::string> SnapshotReader::jobBaselineLabels(const Commit &commit)
{
    return databaseOf(m_store).column<std::string>(
        "SELECT DISTINCT label FROM runs JOIN job_baselines ON "
        "run_id = runs.id WHERE commit_id = ? ORDER BY label",
        commit.id);
}

} // namespace benchtrail
