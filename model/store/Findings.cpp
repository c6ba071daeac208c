#include "model/store/Findings.h"

#include "model/store/GoldenHistory.h"
#include "model/store/PointReader.h"
#include "model/store/SampleReader.h"
#include "model/store/sql/Database.h"
#include "model/triage/Detection.h"
#include "model/triage/Recovery.h"
#include "model/verdicts/GoldenVerdicts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace benchtrail {
namespace {

/// Extends a golden finding back by one point. Call it with a series' points newest first, for as
/// long as it returns true, which means that the point is beyond its golden.
bool extendGoldenFinding(std::optional<Finding> &finding, const Series &series, CommitId commit,
                         const Samples &samples, const Goldens &goldens)
{
    const std::optional<Row> row = judgeAgainstGolden(series, samples, goldens);
    if (finding)
        finding->previousCommit = commit;
    if (!row || row->verdict != Verdict::Regression)
        return false;
    if (!finding)
        finding = {series.id, series.key, series.unit, FindingType::Golden, Direction::Regression,
                   commit,    commit,     *row->base,  *row->head};
    finding->commit = commit;
    return true;
}

bool movedWithGolden(const Finding &finding, std::span<const GoldenStep> steps,
                     const Series &series, const Timeline &timeline)
{
    const auto goldenAt = [&](CommitId commit) {
        const auto next = std::ranges::upper_bound(steps, timeline.at(commit).position.value_or(0),
                                                   {}, &GoldenStep::position);
        return next == steps.begin() ? GoldenStep() : *std::prev(next);
    };
    const GoldenStep before = goldenAt(finding.previousCommit);
    const GoldenStep after = goldenAt(finding.commit);
    if (!before.value || !after.value || before.value == after.value
        || directionOf(*before.value, *after.value, series.better) != Direction::Regression)
        return false;
    const double excess =
        (finding.after - *after.value) * (series.better == Better::Higher ? -1 : 1);
    return excess <= std::abs(*after.value) * (after.tolerance + 1e-12);
}

/// Whether the series is no longer measured. A recent failure still counts as being measured.
bool isRetired(const Series &series, const PointReader &points, const Timeline &timeline)
{
    constexpr std::size_t leastAbsence = 20;
    const std::size_t absence = std::max(leastAbsence, 3 * series.longestGap);
    const auto isRecent = [&](CommitId commit) {
        const std::size_t index = timeline.indexOf(commit).value();
        return index < timeline.mainLine().size() && index + absence >= timeline.mainLine().size();
    };
    return series.latestCommit && !isRecent(*series.latestCommit)
           && std::ranges::none_of(points.pointsOf(series.id), isRecent, &Point::commit);
}

} // namespace

void markSettledFindings(Store &store, const Catalog &catalog, std::span<Finding> findings)
{
    std::unordered_map<SeriesId, std::vector<Finding *>> open;
    for (Finding &finding : findings) {
        if (finding.isOpenRegression())
            open[finding.series].push_back(&finding);
    }
    if (open.empty())
        return;
    const Timeline &timeline = catalog.timeline;
    const PointReader points(store, timeline);
    for (const Series &series : catalog.series) {
        const auto ofSeries = open.find(series.id);
        if (ofSeries == open.end())
            continue;
        const std::vector<GoldenStep> steps = timeline.order() == Order::Source
                                                  ? loadGoldenHistory(store, series)
                                                  : std::vector<GoldenStep>();
        const bool hasEnded = isRetired(series, points, timeline);
        for (Finding *finding : ofSeries->second) {
            finding->movedWithGolden = finding->type == FindingType::Step
                                       && movedWithGolden(*finding, steps, series, timeline);
            finding->isClosed = finding->movedWithGolden;
            finding->isRetired = hasEnded;
        }
    }
}

std::vector<Finding> loadFindings(Store &store, const Catalog &catalog)
{
    const Timeline &timeline = catalog.timeline;
    std::map<std::string_view, MeasuredCommits> machines;
    std::vector<Finding> all;
    for (const Series &one : catalog.series) {
        std::vector<Finding> findings;
        Query query = databaseOf(store).query(R"sql(
            SELECT type, previous_commit_id, commit_id, before, after, is_provisional, noise
            FROM findings WHERE series_id = ?)sql",
                                              one.id);
        while (query.next()) {
            Finding finding{one.id, one.key, one.unit};
            query.into(finding.type, finding.previousCommit, finding.commit, finding.before,
                       finding.after, finding.provisional, finding.noise);
            finding.direction = directionOf(finding.before, finding.after, one.better);
            // Another process may be half-way through a refresh that took a commit away.
            if (timeline.indexOf(finding.previousCommit) && timeline.indexOf(finding.commit))
                findings.push_back(std::move(finding));
        }
        std::ranges::sort(findings, {},
                          [&](const Finding &finding) { return timeline.indexOf(finding.commit); });
        const MeasuredCommits &measured =
            machines.try_emplace(one.key.machine, catalog, one.key.machine).first->second;
        std::ranges::move(relateFindings(std::move(findings), one, measured),
                          std::back_inserter(all));
    }
    return all;
}

std::vector<Finding> findingsOf(const Series &series, const Trend &trend, const Catalog &catalog,
                                const Rules &rules)
{
    if (series.better == Better::None)
        return {};
    std::vector<Finding> findings;
    for (const Change &change :
         detectChanges(trend.values, series, rules.thresholdsFor(series)).changes) {
        findings.push_back({series.id, series.key, series.unit, change.type,
                            directionOf(change.before, change.after, series.better),
                            trend.commits[change.previous], trend.commits[change.index],
                            change.before, change.after, change.provisional, change.noise});
    }
    if (findings.empty())
        return {};
    return relateFindings(std::move(findings), series,
                          MeasuredCommits(catalog, series.key.machine));
}

std::vector<Finding> detectFindings(Store &store, const Catalog &catalog, const Rules &rules,
                                    Progress &progress)
{
    const std::span<const Series> series = catalog.series;
    const Timeline &timeline = catalog.timeline;
    const PointReader points(store, timeline);
    std::vector<Finding> all;
    for (const Series &one : series) {
        progress.advance("Finding changes", static_cast<std::size_t>(&one - series.data()),
                         series.size());
        std::ranges::move(
            findingsOf(one, points.trendOf(one.id, 0, timeline.mainLine().size()), catalog, rules),
            std::back_inserter(all));
    }
    return all;
}

std::vector<Finding> loadGoldenFindings(Store &store, const Catalog &catalog,
                                        const Goldens &goldens)
{
    std::multimap<CommitId, std::size_t> seriesEndingAt;
    for (std::size_t i = 0; i < catalog.series.size(); ++i) {
        const Series &series = catalog.series[i];
        if (series.latestCommit && (series.carriesGolden || goldens.find(series)))
            seriesEndingAt.emplace(*series.latestCommit, i);
    }
    // Samples are stored by commit, so all series walk back through history together. Each drops
    // out at its first point that is not beyond the golden.
    SampleReader samples(store);
    std::vector<std::optional<Finding>> found(seriesEndingAt.empty() ? 0 : catalog.series.size());
    std::vector<std::size_t> unsettled;
    for (std::size_t index = catalog.timeline.mainLine().size(); index-- > 0;) {
        const CommitId commit = catalog.timeline.mainLine()[index].id;
        for (auto [ending, last] = seriesEndingAt.equal_range(commit); ending != last; ++ending)
            unsettled.push_back(ending->second);
        std::erase_if(unsettled, [&](std::size_t i) {
            const Series &series = catalog.series[i];
            const std::optional<PooledResults> pooled = samples.at(series.id, commit);
            return pooled && pooled->samples.status == Status::Ok
                   && !extendGoldenFinding(found[i], series, commit, pooled->samples, goldens);
        });
    }
    std::vector<Finding> findings;
    for (std::optional<Finding> &finding : found) {
        if (finding)
            findings.push_back(std::move(*finding));
    }
    return findings;
}

} // namespace benchtrail
