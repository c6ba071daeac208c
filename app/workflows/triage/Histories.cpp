#include "app/workflows/triage/Histories.h"

#include "model/base/Text.h"
#include "model/config/ConfigEdits.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/store/FindingCache.h"
#include "model/store/PlotData.h"
#include "model/store/PointCache.h"
#include "model/triage/Finding.h"
#include "model/triage/Levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

void setPoints(SeriesHistory &history, std::vector<Point> points, const Timeline &timeline)
{
    history.points = std::move(points);
    history.trend.clear();
    std::ranges::copy_if(
        history.points, std::back_inserter(history.trend),
        [&](const Point &point) { return point.ok() && timeline.at(point.commit).onMain(); });
}

void fitLevels(SeriesHistory &history, const Timeline &timeline)
{
    std::ranges::sort(history.findings, {}, [&](const Finding &finding) {
        return std::pair(timeline.indexOf(finding.commit), finding.type);
    });
    history.levels = levelsOf(history.trend, history.findings, history.series.kind);
}

SeriesHistory loadSeriesHistory(Database &database, const Timeline &timeline, const Agenda &agenda,
                                const Series &series)
{
    SeriesHistory history{series};
    setPoints(history, loadPoints(database, series.id, timeline), timeline);
    std::ranges::copy_if(agenda.findings, std::back_inserter(history.findings),
                         [&](const Finding &finding) { return finding.series == series.id; });
    return history;
}

/// The points of every stored series that the rules would call by this one's name.
std::vector<Point> pointsUnder(const Rules &rules, Database &database, const Series &series,
                               const Timeline &timeline)
{
    std::map<std::size_t, Samples> pooled;
    Query query = database.query(
        R"sql(
        SELECT benchmark, commit_id, status, samples FROM series JOIN results ON series_id = id
        WHERE (benchmark = ? OR instr(?, char(10) || benchmark || char(10)))
            AND metric = ? AND machine = ? AND unit = ?)sql",
        series.key.benchmark,
        fmt::format("\n{}\n", joined(ruleEditOf(rules, series.key).formerNames, "\n")),
        series.key.metric, series.key.machine, series.unit);
    while (query.next())
        pooled[timeline.indexOf(query.get<CommitId>(1)).value_or(SIZE_MAX)].add(
            {query.get<Status>(2), query.get<std::vector<double>>(3)});
    pooled.erase(SIZE_MAX); // imported since the timeline was read
    std::vector<Point> points;
    points.reserve(pooled.size());
    for (const auto &[index, samples] : pooled)
        points.push_back(samples.point(timeline.commits()[index].id));
    return points;
}

} // namespace

ModelHistory loadModelHistory(Database &database, std::shared_ptr<const ProjectSettings> settings,
                              std::shared_ptr<const Catalog> catalog,
                              std::shared_ptr<const Agenda> agenda,
                              std::span<const ModelChoice> choices)
{
    const Model &first = catalog->models.at(choices.front().model);
    ModelHistory history{first.benchmark, first.machines.at(choices.front().machine).machine};
    std::set<std::size_t> shown;
    for (const ModelChoice &choice : choices) {
        const Model &model = catalog->models.at(choice.model);
        for (const std::size_t index : model.machines.at(choice.machine).series) {
            if (!shown.insert(index).second)
                continue;
            SeriesHistory &one = history.series.emplace_back(
                loadSeriesHistory(database, catalog->timeline, *agenda, catalog->series[index]));
            if (choice == choices.front()) {
                one.goldens =
                    loadGoldenSteps(database, catalog->timeline, settings->goldens, one.series);
                fitLevels(one, catalog->timeline);
            } else if (&model == &first) {
                one.overlayLabel = one.series.key.machine;
            } else {
                const std::string &machine = model.machines[choice.machine].machine;
                one.overlayLabel = catalog->names.shortened(model.benchmark, 28)
                                   + (machine == history.machine ? "" : " · " + machine);
            }
        }
    }
    history.events = loadEvents(database, catalog->timeline, settings->rules, history.machine);
    history.settings = std::move(settings);
    history.catalog = std::move(catalog);
    history.agenda = std::move(agenda);
    return history;
}

void tryRules(Database &database, const Rules &rules, ModelHistory &history)
{
    const Timeline &timeline = history.catalog->timeline;
    for (SeriesHistory &one : history.series) {
        if (!one.overlayLabel.empty())
            continue;
        one.series.better =
            database.value<Better>("SELECT better FROM series WHERE id = ?", one.series.id)
                .value_or(Better::None);
        one.series.isMuted = false;
        rules.applyTo(one.series);
        if (rules.aliases != history.settings->rules.aliases)
            setPoints(one, pointsUnder(rules, database, one.series, timeline), timeline);
        Trend trend;
        for (const Point &point : one.trend) {
            trend.commits.push_back(point.commit);
            trend.values.push_back(point.value);
        }
        std::erase_if(one.findings, [&](const Finding &finding) {
            return finding.type != FindingType::Golden || one.series.better == Better::None;
        });
        std::ranges::move(findingsOf(one.series, trend, timeline, rules),
                          std::back_inserter(one.findings));
        fitLevels(one, timeline);
    }
}

} // namespace benchtrail
