#include "model/store/PlotData.h"

#include "model/results/Run.h"
#include "model/results/Timeline.h"
#include "model/results/Units.h"
#include "model/statistics/Statistics.h"
#include "model/store/GoldenHistory.h"
#include "model/store/PointReader.h"
#include "model/store/Runs.h"
#include "model/store/SampleReader.h"
#include "model/store/sql/Database.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>

namespace benchtrail {

namespace {

constexpr std::size_t mostColumns = 200;

/// Returns an event for each main-line commit at which a tag's value changes. `query` returns rows
/// of a commit id and the tag's value.
std::vector<Event> eventsOfTag(const std::string &tag, Query query, const Timeline &timeline)
{
    std::map<std::size_t, std::string> values;
    while (query.next()) {
        if (const auto index = timeline.indexOf(query.get<CommitId>(0));
            index && *index < timeline.mainLine().size())
            values[*index] = query.get<std::string>(1);
    }
    std::vector<Event> events;
    const std::string *previous = nullptr;
    for (const auto &[index, value] : values) {
        if (previous && value != *previous && !abbreviates(value, *previous)
            && !abbreviates(*previous, value))
            events.push_back({timeline.commits()[index].id, tag, *previous, value});
        previous = &value;
    }
    // CI containers get a new host name for each run, so frequent changes of host are not events.
    if (tag == tags::host && 10 * events.size() > values.size())
        events.clear();
    return events;
}

std::vector<GoldenStep> carriedGoldens(Store &store, const Series &series, const Timeline &timeline)
{
    std::vector<GoldenStep> steps;
    const auto add = [&](const Series &, const Commit &commit, const Samples &samples) {
        if (!commit.onMain() || !samples.lastRetry || !samples.lastRetry->value)
            return;
        const GoldenStep step{*commit.position, samples.lastRetry->golden,
                              samples.lastRetry->tolerance.value_or(0)};
        if (steps.empty() || steps.back().value != step.value
            || steps.back().tolerance != step.tolerance)
            steps.push_back(step);
    };
    Progress silent;
    readAllSamples(store, {&series, 1}, timeline, silent, add);
    return steps;
}

} // namespace

std::vector<Event> loadEvents(Store &store, const Timeline &timeline, const Rules &rules,
                              const std::string &machine)
{
    const auto ofRuns = [&](const std::string &tag) {
        return eventsOfTag(
            tag,
            databaseOf(store).query("SELECT commit_id, value FROM runs CROSS JOIN tags "
                                    "USING (tag_set_id) WHERE key = ? AND machine = ?",
                                    tag, machine),
            timeline);
    };
    std::vector<Event> events;
    for (const auto &[tag, path] : rules.pins) {
        const std::vector<Event> inSource = eventsOfTag(
            tag,
            databaseOf(store).query(
                "SELECT commit_id, value FROM commit_pins WHERE path = ? AND value != ''", path),
            timeline);
        std::ranges::copy(inSource.empty() ? ofRuns(tag) : inSource, std::back_inserter(events));
    }
    for (const char *tag : {tags::driver, tags::gpu, tags::host})
        std::ranges::copy(ofRuns(tag), std::back_inserter(events));
    std::ranges::stable_sort(events, {},
                             [&](const Event &event) { return timeline.indexOf(event.commit); });
    return events;
}

std::vector<GoldenStep> loadGoldenSteps(Store &store, const Timeline &timeline,
                                        const Goldens &goldens, const Series &series)
{
    std::vector<GoldenStep> steps = loadGoldenHistory(store, series);
    const Golden *golden = goldens.find(series);
    if (!golden || timeline.mainLine().empty())
        return steps.empty() && series.carriesGolden ? carriedGoldens(store, series, timeline)
                                                     : steps;
    // A golden that was edited but not yet committed applies from the newest commit on.
    if (steps.empty() || steps.back().value != golden->value.value) {
        const std::int64_t from =
            steps.empty() ? 0
                          : std::max(steps.back().position, *timeline.mainLine().back().position);
        steps.push_back({from, golden->value.value, golden->toleranceFor(series)});
    }
    return steps;
}

Provenance loadProvenance(Store &store, std::span<const SeriesId> series, CommitId commit)
{
    Provenance provenance{commit};
    const Store::Reading reading(store);
    SampleReader samples(store, series);
    std::set<RunId> seen;
    for (const SeriesId id : series) {
        std::optional<PooledResults> pooled = samples.at(id, commit);
        if (!pooled)
            continue;
        provenance.samples[id] = std::move(pooled->samples);
        provenance.resultTags[id] = samples.tagsOf(*pooled);
        for (const RunId run : pooled->runs) {
            if (!seen.insert(run).second)
                continue;
            Query query = databaseOf(store).query(
                "SELECT machine, file, format, results_commit, time FROM runs WHERE id = ?", run);
            query.next();
            RunOfPoint &one =
                provenance.runs.emplace_back(RunOfPoint{.tags = loadRunTags(store, run)});
            query.into(one.machine, one.origin.path, one.origin.format, one.origin.resultsCommit,
                       one.time);
        }
    }
    return provenance;
}

Trends loadTrends(Store &store, const Catalog &catalog, std::size_t begin, Progress &progress)
{
    const std::size_t end = catalog.timeline.mainLine().size();
    Trends trends{begin, end, std::min(end - begin, mostColumns)};
    const PointReader reader(store, catalog.timeline);
    for (const Series &series : catalog.series) {
        progress.advance("Reading trends", trends.columns.size(), catalog.series.size());
        if (metricRank(series.key.metric) == metricRank("") && series.better == Better::None
            && series.key.metric != metricOfUnit(series.unit))
            continue;
        const Trend trend = reader.trendOf(series.id, begin, end);
        std::vector<float> &columns = trends.columns[series.id];
        columns.assign(trends.columnCount, std::numeric_limits<float>::quiet_NaN());
        const auto columnAt = [&](std::size_t i) {
            return trends.columnOf(catalog.timeline.indexOf(trend.commits[i]).value());
        };
        for (std::size_t first = 0, last = 0; first < trend.values.size(); first = last) {
            const std::size_t column = columnAt(first);
            while (last < trend.values.size() && columnAt(last) == column)
                ++last;
            columns[column] =
                static_cast<float>(median(Values(trend.values).subspan(first, last - first)));
        }
    }
    return trends;
}

} // namespace benchtrail
